// Takes the arguments that vectors_test.sh gives the command, and splits by the C++ headers.
#include <aliquot/aliquot.hpp>

#include <charconv>
#include <cstdio>
#include <string_view>
#include <vector>

namespace {

template <class Number>
std::vector<Number> read_list(std::string_view text) {
    std::vector<Number> numbers;
    for (const char* next = text.data(); next < text.data() + text.size();) {
        next = std::from_chars(next, text.data() + text.size(), numbers.emplace_back()).ptr + 1;
    }
    return numbers;
}

} // namespace

int main(int /*argc*/, char** argv) {
    const auto weights = read_list<std::uint64_t>(argv[3]);
    for (const aliquot::Rule rule : aliquot::all_rules) {
        const auto view = aliquot::WeightsView::from_weights(weights, rule);
        std::vector<aliquot::Amount> parts(view->part_count());
        if (std::string_view(argv[5]) != name_of(rule) ||
            view->split(read_list<aliquot::Amount>(argv[6]).front(), parts) != aliquot::Status::ok) {
            continue;
        }
        for (const aliquot::Amount& part : parts) {
            char text[48]{};
            std::to_chars(text, text + sizeof text, part);
            std::printf("%s%c", text, &part == &parts.back() ? '\n' : ',');
        }
    }
}
