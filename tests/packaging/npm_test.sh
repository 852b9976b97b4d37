#!/usr/bin/env bash
# Installs the npm package into an empty project, and uses it in Node and Chromium.
# Usage: npm_test.sh PACKAGES_FOLDER VERSION
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
tools=$source/bindings/javascript/node_modules

echo '{"type": "module"}' >package.json
npm install --offline --no-audit --no-fund "$1/aliquot-$2.tgz"
cp "$source"/bindings/javascript/test/{checks,run}.ts .
example_in javascript.md js >example.ts
grep -q assert example.ts
"$tools/.bin/tsc" --strict --target es2022 --module nodenext --typeRoots "$tools/@types" --types node ./*.ts
node example.js
node run.js "$vectors"
