// A marketplace pays out an order of 100.01, and then takes it back in three refunds.
#include <aliquot/aliquot.hpp>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace {

using Cents = std::int64_t;
using aliquot::Takes;

constexpr std::array names{"order", "processor", "platform", "sellers", "courier", "potter", "weaver"};
constexpr std::array<aliquot::Node<Cents>, names.size()> nodes{{
    {},
    {.takes = Takes::fee, .fee = {.fixed = 30, .basis_points = 290}},
    {.takes = Takes::fee, .fee = {.basis_points = 1000, .minimum = 50, .cap = 2000}},
    {.weight = 9, .rule = aliquot::Rule::largest_remainder},
    {.weight = 1},
    {.parent = 3, .weight = 2},
    {.parent = 3, .weight = 1},
}};
constexpr auto tree = aliquot::Tree<Cents>::from_nodes(nodes);
static_assert(tree, "aliquot::find_tree_fault says what is wrong, and where");

using Parts = std::array<Cents, nodes.size()>;

void require(aliquot::Status status) {
    if (status != aliquot::Status::ok) {
        std::fprintf(stderr, "%s\n", aliquot::describe(status));
        std::exit(EXIT_FAILURE);
    }
}

void print(const char* event, const Parts& parts) {
    std::printf("%s:", event);
    for (std::size_t node = 0; node < parts.size(); ++node) {
        if (parts[node] != 0) {
            std::printf(" %s %" PRId64, names[node], parts[node]);
        }
    }
    std::printf("\n");
}

} // namespace

int main() {
    // Store `paid` and `refunded` with the order. A refund needs nothing else, not even the tree.
    Parts paid{};
    Cents refunded = 0;
    require(tree->split(10'001, paid));
    print("paid", paid);

    for (const Cents amount : {2500, 7500, 1}) {
        Parts returned{};
        require(aliquot::refund(paid, refunded, amount, returned));
        print("returned", returned);
    }
}
