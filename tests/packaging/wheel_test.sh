#!/usr/bin/env bash
# Installs the wheel into a clean virtual environment, and uses it. Usage: wheel_test.sh PACKAGES_FOLDER VERSION
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
export PYTHONDONTWRITEBYTECODE=1

/usr/bin/python3 -m venv venv
venv/bin/pip install --quiet --no-index --find-links "$1" "aliquot==$2"
example_in python.md python >example.py
grep -q assert example.py
venv/bin/python example.py
mypy --strict --python-executable venv/bin/python example.py

# Only the tests need NumPy, which they take from Debian.
/usr/bin/python3 -m venv --system-site-packages --without-pip venv
venv/bin/python "$source/tests/python/test_aliquot.py"
