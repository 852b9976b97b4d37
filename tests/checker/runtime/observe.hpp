// Natively, observations are written to a transcript. Under assay, they are checked against it.
#pragma once

#include <cstdint>
#include <cstdio>

// Each program defines this.
void exercise();

// NOLINTBEGIN(misc-definitions-in-headers)
#ifdef TRANSCRIPT

#include <assay/assay.hpp>

constexpr std::uint64_t transcript[] = {
#include TRANSCRIPT
};
std::size_t observed = 0;

void record(std::uint64_t value) { assay::check(value == transcript[observed++]); }

int main() {
    exercise();
    assay::check(observed == sizeof transcript / sizeof transcript[0]);
}

#else

std::FILE* transcript = nullptr;

void record(std::uint64_t value) { std::fprintf(transcript, "%luU,\n", value); }

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape): that fails the build, as it should
    transcript = count == 2 ? std::fopen(arguments[1], "w") : nullptr;
    if (transcript == nullptr) return 2;
    exercise();
    return std::fclose(transcript);
}

#endif

template <class... Values>
void observe(Values... values) {
    (record(static_cast<std::uint64_t>(values)), ...);
}

void observe_text(const char* text) {
    do observe(*text);
    while (*text++ != '\0');
}

// Where a result points, with null as -1.
void observe_place(const void* place, const void* start) {
    observe(place == nullptr ? -1 : static_cast<const char*>(place) - static_cast<const char*>(start));
}

// The same sequence in every run.
unsigned random_below(unsigned limit) {
    static std::uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return unsigned(state >> 33) % limit;
}
// NOLINTEND(misc-definitions-in-headers)
