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

# Time the kernel against its baselines
bench:
    ./dev bench

# Time the checker against Z3 and cvc5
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
