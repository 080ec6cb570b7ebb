from vlmboard.cli import main

raise SystemExit(main())
