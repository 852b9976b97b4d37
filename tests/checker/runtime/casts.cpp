// Handlers and dynamic_cast, on diamonds whose four edges are each public or not, and virtual or not.
#include "observe.hpp"

#include <typeinfo>
#include <utility>

namespace {

template <int Id>
struct Plain {
    virtual ~Plain() = default;
    long filler = Id;
};
using Root = Plain<0>;
using Bystander = Plain<1>;

template <class Base, int Edge, int Side>
struct Heir;
#define DEFINE_HEIR(edge, ...)                                     \
    template <class Base, int Side>                                \
    struct Heir<Base, edge, Side> : Plain<2 + Side>, __VA_ARGS__ { \
        Base* base() { return this; }                              \
    };
DEFINE_HEIR(0, public Base)
DEFINE_HEIR(1, protected Base)
DEFINE_HEIR(2, public virtual Base)
DEFINE_HEIR(3, protected virtual Base)

template <class Handler, class Whole>
void observe_handlers(Whole& whole) {
    for (Whole* pointer : {&whole, static_cast<Whole*>(nullptr)}) {
        try {
            throw pointer; // NOLINT(misc-throw-by-value-catch-by-reference)
        } catch (Handler* caught) {
            observe_place(caught, &whole);
        } catch (...) {
            observe(-2);
        }
    }
}

template <class... Targets, class Source>
void observe_casts(Source* source, const void* whole) {
    const auto observe_cast = [&]<class Target>() {
        // A cast up is the compiler's work.
        if constexpr (!std::is_base_of_v<Target, Source>) observe_place(dynamic_cast<Target*>(source), whole);
    };
    (observe_cast.template operator()<Targets>(), ...);
}

template <int Edges>
void observe_diamond() {
    using Left = Heir<Root, Edges % 4, 0>;
    using Right = Heir<Root, Edges / 4 % 4, 1>;
    using LowerLeft = Heir<Left, Edges / 16 % 4, 2>;
    using LowerRight = Heir<Right, Edges / 64, 3>;
    struct Whole : Bystander, LowerLeft, LowerRight {};
    Whole whole;
    Left* left = whole.LowerLeft::base();
    Right* right = whole.LowerRight::base();
    const auto observe_from = [&](auto* source) {
        observe_casts<Root, Left, Right, LowerLeft, Bystander, Whole, Plain<9>>(source, &whole);
    };
    observe_from(left->base());
    observe_from(right->base());
    observe_from(left);
    observe_from(static_cast<Bystander*>(&whole));
    observe_handlers<Root>(whole);
    observe_handlers<Right>(whole);
}

struct Early : virtual Root {
    Early();
};
struct Late : Bystander, Early {};

Early::Early() {
    Root* root = this;
    observe(dynamic_cast<Early*>(root) == this, dynamic_cast<Late*>(root) == nullptr, typeid(*root) == typeid(Early));
}

} // namespace

void exercise() {
    []<int... Index>(std::integer_sequence<int, Index...>) {
        (observe_diamond<Index * 37 % 256>(), ...);
    }(std::make_integer_sequence<int, 32>());
    const Late late;
}
