#!/bin/sh
# Double-click this file to start Crokinole Scorekeeper and open it in the browser.

# The python3 that comes with macOS is too old, or only offers to install Apple's tools.
for python in /Library/Frameworks/Python.framework/Versions/Current/bin/python3 \
    /opt/homebrew/bin/python3 /usr/local/bin/python3 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
        exec "$python" "$(dirname "$0")/run.py" serve --open "$@"
    fi
done
echo "Crokinole Scorekeeper needs Python 3.11 or newer."
echo "Install it from https://www.python.org/downloads/ and double-click this file again."
exit 1
