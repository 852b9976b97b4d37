// Every kind of function gets a harness and its name, or else a reason. Nothing here has --bounded-arguments.
#include <assay/contracts.hpp>

#include <cassert>
#include <cstdarg>
#include <cstdint>
#include <span>
#include <stdexcept>

// expect: is_static failed: division
[[maybe_unused]] static int is_static(int a) { return 1 / a; }
// expect: is_inline failed: addition
inline int is_inline(int a) { return a + 1; }
// expect: is_always_inline proved
[[gnu::always_inline]] constexpr int is_always_inline(int a) { return a / 2; }

namespace {
// expect: is_unnamed proved
[[maybe_unused]] bool is_unnamed(__int128 a, float /*unused*/) { return a < 0; }
} // namespace

// expect: twice(int) failed
int twice(int a) { return a * 2; }
// expect: twice(unsigned int) proved
unsigned twice(unsigned a) { return a * 2; }

// expect: negated<int> failed
// expect: negated<short> proved
template <class T>
auto negated(T a) {
    return -a;
}
// expect: never_used skipped: no file instantiates
template <class T>
void never_used(T /*unused*/) {}
// expect: instantiates proved
int instantiates() { return negated(1) + negated(short{1}); }

class Ratio {
public:
    // expect: Ratio::Ratio(int) failed: exception
    explicit Ratio(int divisor) : divisor_(divisor) {
        if (divisor <= 0) throw std::invalid_argument("divisor");
    }
    // expect: Ratio::Ratio(int, int) failed: division
    Ratio(int a, int b) : divisor_((a / b & 0xff) + 1) {}
    // expect: Ratio::~Ratio proved
    ~Ratio() { assert(divisor_ > 0); }

    // expect: Ratio::of proved
    [[nodiscard]] int of(int amount) const { return amount / divisor_; }
    // expect: Ratio::operator+= failed: addition
    Ratio& operator+=(const Ratio& other) {
        divisor_ += other.divisor_;
        return *this;
    }
    // expect: Ratio::operator bool proved
    explicit operator bool() const { return divisor_ != 1; }
    // expect: Ratio::take failed: assertion
    void take(Ratio& other) {
        other.divisor_ = 1;
        divisor_ = 2;
        assert(other.divisor_ == 1);
    }
    // expect: operator== proved
    friend bool operator==(const Ratio& a, const Ratio& b) { return a.divisor_ == b.divisor_; }

private:
    // expect: Ratio::Ratio(bool) proved
    [[maybe_unused]] explicit Ratio(bool /*unused*/) : divisor_(0) {}
    // expect: Ratio::squared failed: multiplication
    [[nodiscard]] int squared() const { return divisor_ * divisor_; }

    int divisor_;
};

class Even {
public:
    // expect: Even::below proved
    static Even below(unsigned limit) { return Even(limit & ~1U); }
    // expect: Even::half proved
    [[nodiscard]] unsigned half() const {
        assert(value_ % 2 == 0);
        return value_ / 2;
    }

private:
    // expect: Even::Even proved
    explicit Even(unsigned value) : value_(value) {}
    unsigned value_;
};

struct Rate {
    virtual ~Rate() = default;
    [[nodiscard]] virtual int percent() const = 0;
    // expect: Rate::periods failed: division
    [[nodiscard]] int periods() const { return 100 / percent(); }
};
struct Free final : Rate {
    // expect: Free::percent proved
    [[nodiscard]] int percent() const override { return 0; }
};

template <class Derived>
struct Counted { // NOLINT(bugprone-crtp-constructor-accessibility)
    // expect: Counted<Tally>::count proved
    [[nodiscard]] int count() const { return static_cast<const Derived*>(this)->total; }
};
struct Tally : Counted<Tally> {
    int total;
};
// expect: count_of proved
int count_of(const Tally& tally) { return tally.count(); }

struct Flags {
    unsigned low : 3;
    int high : 4;
    union {
        std::uint16_t word;
        std::uint8_t bytes[2];
    };
};
enum Small { none, two = 2 };
// expect: has_every_value proved
void has_every_value(Flags flags, Small small) {
    assay::check(small <= 3);
    assay::cover(flags.low == 7 && flags.high == -8 && flags.word == 0x1234 && small == 3);
}

struct Percent {
    int value;
};
template <>
struct assay::Generator<Percent> {
    static Percent make() { return {any<std::uint8_t>() % 101}; }
};
// expect: uses_the_generator proved
int uses_the_generator(const Percent* percent) { return assay::can_read(percent) ? percent->value * 1000 : 0; }

// expect: has_a_contract proved
int has_a_contract(int a) { return a + 1; }
ASSAY_CONTRACT(TrueContract, &has_a_contract, int a) {
    call.expects(a < 100);
    call.ensures(call() > a);
}
// expect: breaks_its_contract failed: postcondition
int breaks_its_contract(int a) { return a; }
ASSAY_CONTRACT(FalseContract, &breaks_its_contract, int a) { call.ensures(call() > a); }

ASSAY_PROOF(is_not_run) { assay::check(false); }

struct Opaque;
// expect: takes_a_span skipped: `entries` needs a span, whose size has no limit; add --bounded-arguments
void takes_a_span(int /*unused*/, [[maybe_unused]] std::span<int> entries) {}
// expect: takes_a_function skipped: `visit` cannot be made
void takes_a_function(void (*visit)()) { visit(); }
// expect: takes_an_unknown skipped: does not define
void takes_an_unknown(Opaque& /*unused*/) {}
// expect: is_variadic skipped: variable arguments
void is_variadic(int first, ...) {
    std::va_list rest;
    va_start(rest, first);
    va_end(rest);
}
// expect: ignores_the_rest proved
void ignores_the_rest(int /*unused*/, ...) {}
// expect: main skipped: --entry main
int main() {}

// Its one constructor cannot be instantiated, which spoils two harnesses and no others.
template <class T>
class Broken {
public:
    // expect: Broken::Broken<T> skipped: no file instantiates
    explicit Broken(int value) : value_(T::missing(value)) {}

private:
    int value_;
};
// expect: takes_a_broken skipped: does not compile
void takes_a_broken(Broken<int>& /*unused*/) {}
// expect: takes_another_broken skipped: does not compile
void takes_another_broken(const Broken<int>& /*unused*/) {}
