#!/usr/bin/env bash
# Compiles the C library to WebAssembly, and writes it into a module so that it needs no file to be fetched.
set -euo pipefail
cd "$(dirname "$0")/.."
kernel=../../kernel
mapfile -t flags <"$kernel/c/flags.txt"

mkdir -p dist
# Engines unroll loops themselves, and a split's are mostly too short to repay doing it twice.
clang++-19 --target=wasm32-wasi -std=c++20 -O2 -fno-unroll-loops -mbulk-memory -Wall -Wextra -Werror "${flags[@]}" \
    -I"$kernel" -I"$kernel/include" native/layout.cpp -nostdlib \
    "$(clang++-19 --target=wasm32-wasi -print-libgcc-file-name)" \
    -Wl,--no-entry,--export-dynamic,--export=__heap_base,--stack-first,--strip-all -o dist/aliquot.wasm
echo "export default '$(base64 -w 0 dist/aliquot.wasm)';" >dist/wasm.js
rm dist/aliquot.wasm
