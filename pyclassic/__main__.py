"""``python -m pyclassic``: the command line."""

from pyclassic._cli import main

raise SystemExit(main())
