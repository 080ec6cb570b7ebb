"""
The baseline's page: an eager gr.Dataframe in a tab per benchmark, and events through the queue.

Without --source it serves an empty Gradio page instead, which is the floor for any page's load time.
"""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

import gradio as gr

import meta_data
from benchmarks.direct_table import Results, main_table, one_benchmark
from vlmboard.board.board import described


def add_tab(title: str, choices: list[str], chosen: list[str], compute: partial, api_name: str) -> None:
    with gr.Tab(title, render_children=True):
        gr.Markdown(meta_data.LEADERBOARD_MD.get(title, ""))
        controls = [
            gr.CheckboxGroup(choices, value=chosen, label="Fields"),
            gr.CheckboxGroup(meta_data.MODEL_SIZE, value=meta_data.MODEL_SIZE, label="Size"),
            gr.CheckboxGroup(meta_data.MODEL_TYPE, value=meta_data.MODEL_TYPE, label="Type"),
        ]
        first = compute(chosen, meta_data.MODEL_SIZE, meta_data.MODEL_TYPE)
        table = gr.Dataframe(first, datatype=["number", "html"] + ["str"] * 200, interactive=False)
        gr.on([control.change for control in controls], compute, controls, table, api_name=api_name)


def build(results: Results) -> None:
    add_tab("MAIN", meta_data.MAIN_FIELDS, meta_data.DEFAULT_BENCH, partial(main_table, results), "main")
    names = dict.fromkeys(name for model in results.values() for name in model if name != "META")
    for number, name in enumerate(names):
        fields = list(dict.fromkeys(field for model in results.values() for field in model.get(name, ())))
        add_tab(
            name, fields, [described(name).headline], partial(one_benchmark, results, name), f"tab{number}"
        )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--source", type=Path)
    args = parser.parse_args()
    with gr.Blocks(fill_width=True) as page:
        if args.source:
            build(json.loads(args.source.read_bytes())["results"])
        else:
            gr.HTML('<p id="only">Empty</p>')
    page.launch(server_port=args.port, ssr_mode=False, prevent_thread_lock=True, quiet=True)
    print("The baseline is running on", args.port, file=sys.stderr, flush=True)
    page.block_thread()


if __name__ == "__main__":
    main()
