"""Lets the app be started as `python -m assistant`."""

import sys

from assistant.cli.main import main

sys.exit(main())
