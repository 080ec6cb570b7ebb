"""The words that the Treebank tokenizer treats specially, found by running Stanford's on many words.

Each list is a pattern that ignores case. A capital letter in a list must be one in the text.
"""

import re


def _any_of(words: str) -> str:
    patterns = [
        re.sub("[A-Z]", r"(?-i:\g<0>)", word.replace(".", r"\."))
        for word in sorted(words.split(), key=len, reverse=True)
    ]
    return f"(?i:{'|'.join(patterns)})"


# Abbreviations that keep their full stop, and usually have a name after them.
TITLES = _any_of("""
    a.k.a adj adm adv alex assoc asst atty attys ave brig capt cf cie cmdr col comdr cpl dept det dr drs elec
    ens ft gen gov govs hon insp invt jos lieut lt maj messrs mlle mme mr mrs ms msgr mt natl pfc ph pres prof
    profs pvt rep reps rev sen sens sfc sgt spc st ste supt supts treas vs wm m(?-i:[ft])g
""")

# Abbreviations that keep their full stop, and may end a sentence.
CLOSING_ABBREVIATIONS = _any_of("""
    jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thurs fri
    ala ariz Ark Az calif colo conn ct dak Del fla ga Ill ind kan kans ky La Mass md mich minn Miss mo mont
    neb nev okla Ore Pa penn tenn Tex va vt Wash wis wisc wyo
    assn bancorp bhd bros co corp cos inc intl ltd plc rt sys univ p?pt(?-i:[ey])s?
    al bldg blvd ed.d esq est etc ext jr ph.d rd seq sq sr tel
""")

# Abbreviations only when a number follows.
NUMBER_LABELS = _any_of("art ca fig figs no nos op pp prop")

# After one of these, "B." was a letter at the end of a sentence and not an initial.
SENTENCE_OPENERS = _any_of("""
    A About According Additionally After An As At But Earlier He Her Here However If In It Last Many More Mr.
    Ms. Now Once One Other Our She Since So Some Such That The Their Then There These They This We What When
    While Yet You
""")

FILE_EXTENSIONS = _any_of("""
    bat bmp c cgi class cpp dll doc docx exe gif gz h htm html jar java jpeg jpg mov mp3 pdf php pl png ppt ps
    py sql tar txt wav x xml zip
""")

# Each is two tokens, split after its third letter.
FUSED_WORDS = _any_of("cannot gimme gonna gotta lemme wanna")

# Whole words, but only with a straight apostrophe.
ELIDED_WORDS = _any_of("c'mon cont'd. e'er ev'ry li'l nat'l nor'easter s'mores")
