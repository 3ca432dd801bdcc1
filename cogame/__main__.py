"""`python -m cogame`."""

from cogame.cli import main

raise SystemExit(main())
