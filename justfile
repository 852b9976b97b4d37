# Build both commands, split a sample file and run the fast proofs
default:
    ./dev

# Build everything
build:
    ./dev build

# Build, then run the tests
test:
    ./dev test

# Check formatting, then run clang-tidy and shellcheck
lint:
    ./dev lint

# Run the benchmarks, then print and plot each ratio beside its target
bench:
    ./dev bench

# Print and plot the last results again
bench-table:
    ./dev bench-table

# Time the kernel against its baselines
bench-cpp:
    ./dev bench-cpp

# Time assay against clang, and the complete proofs
bench-checker:
    ./dev bench-checker

# Time assay against other solvers
bench-solvers:
    ./dev bench-solvers

# Prove the fast tier
verify:
    ./dev verify

# Prove fixed shares at full width
verify-full:
    ./dev verify-full

# Prove every amount, share vector and batch path
verify-complete:
    ./dev verify-complete

# Check that the proofs catch deliberate faults
verify-mutants:
    ./dev verify-mutants

# Try the named mutants and a small seeded sample of the others
verify-mutants-sample:
    ./dev verify-mutants-sample

# Time the checker's cache, and its growth with a suite
bench-runner:
    ./dev bench-runner

# Build the Python and npm packages, install them elsewhere and test them
test-bindings:
    ./dev test-bindings

# Fuzz the parsers of the aliquot command for five minutes
fuzz-command:
    ./dev fuzz-command

# Write a .deb and a tarball to build/packages
package:
    ./dev package

# Write the Python package to build/packages
wheel:
    ./dev wheel

# Write the npm package to build/packages
npm:
    ./dev npm

# Time C, JavaScript, Python and the command against their alternatives
bench-interfaces:
    ./dev bench-interfaces

# List a tier's harnesses
list tier="fast": build
    build/bin/assay list --tier {{ quote(tier) }}

# Prove the harnesses of a tier that have TEXT in their name
filter text tier="fast": build
    build/bin/assay verify --tier {{ quote(tier) }} --filter {{ quote(text) }}

# Go on with a tier's run that was stopped
resume tier="fast": build
    report={{ quote("build/reports/" + if tier == "fast" { "verify" } else { "verify-" + tier }) }}; build/bin/assay verify --tier {{ quote(tier) }} --resume --csv "$report.csv" --json "$report.json"

# Count the results of the last runs
summary:
    build/bin/assay report build/reports/*.json

# Show what did not pass in the last runs
failures:
    build/bin/assay report --failed build/reports/*.json

# Run assay auto on three of Debian's libraries
bench-auto:
    ./dev bench-auto

# Time proofs of the ledger through contracts, and inlined
bench-contracts:
    ./dev bench-contracts

# Test on AArch64 and Cortex-M4 under QEMU
test-cross:
    ./dev test-cross

# Prove the kernel as compiled for AArch64, Cortex-M4 and wasm32
verify-targets:
    ./dev verify-targets
