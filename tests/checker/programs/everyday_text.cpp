// Strings, parsers and error handling, as application code writes them. The verdicts are model-labelled.
#include <assay/assay.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

using assay::any;
using assay::assume;
using assay::check;

using U8 = std::uint8_t;
using U16 = std::uint16_t;

template <std::size_t Longest>
static std::string any_text() {
    const auto characters = any<std::array<char, Longest>>();
    const auto length = any<U8>();
    assume(length <= Longest);
    return {characters.data(), length};
}

// expect: trimming_twice_changes_nothing proved
ASSAY_PROOF(trimming_twice_changes_nothing) {
    const auto trim = [](std::string text) {
        text.erase(text.find_last_not_of(" \t") + 1);
        text.erase(0, text.find_first_not_of(" \t"));
        return text;
    };
    const std::string trimmed = trim(any_text<5>());
    check(trim(trimmed) == trimmed);
    check(!trimmed.starts_with(' ') && !trimmed.ends_with(' '));
}

// A line of blanks is not empty, yet has no first word.
// witness: characters = "  ab", length = 2
// expect: first_word_of_a_blank_line_throws failed
ASSAY_PROOF(first_word_of_a_blank_line_throws) {
    const std::string line = any_text<4>();
    if (line.empty()) return;
    const auto start = line.find_first_not_of(' ');
    const std::string word = line.substr(start, line.find(' ', start) - start);
    check(word.find(' ') == std::string::npos);
}

// expect: joining_undoes_splitting proved
ASSAY_PROOF(joining_undoes_splitting) {
    const std::string line = any_text<4>();
    std::vector<std::string_view> fields;
    std::string_view rest = line;
    for (auto comma = rest.find(','); comma != std::string_view::npos; comma = rest.find(',')) {
        fields.push_back(rest.substr(0, comma));
        rest.remove_prefix(comma + 1);
    }
    std::string joined;
    for (const std::string_view field : fields) joined.append(field).push_back(',');
    check(joined.append(rest) == line);
}

// The escape character is not itself escaped.
// witness: characters = "a\nb", length = 4
// expect: escaping_forgets_the_backslash failed
ASSAY_PROOF(escaping_forgets_the_backslash) {
    const std::string original = any_text<4>();
    std::string text;
    for (const char character : original) {
        if (character == '\n') {
            text += "\\n";
        } else {
            text += character;
        }
    }
    for (auto at = text.find("\\n"); at != std::string::npos; at = text.find("\\n", at + 1)) text.replace(at, 2, "\n");
    check(text == original);
}

// expect: zero_padded_hex_reads_back proved
ASSAY_PROOF(zero_padded_hex_reads_back) {
    const auto id = any<U16>();
    std::array<char, 4> digits{};
    std::string field(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), id, 16).ptr);
    field.insert(0, 4 - field.size(), '0');
    U16 parsed = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), parsed, 16);
    check(error == std::errc{} && end == field.data() + 4 && parsed == id);
}

// Between minus one and zero, the whole part has no sign to pass on.
// witness: cents = -45
// expect: small_debit_reads_back_as_a_credit failed
ASSAY_PROOF(small_debit_reads_back_as_a_credit) {
    const int cents = any<std::int16_t>();
    const int fraction = (cents < 0 ? -cents : cents) % 100;
    const std::string text = std::to_string(cents / 100) + (fraction < 10 ? ".0" : ".") + std::to_string(fraction);
    const char* const end = text.data() + text.size();
    int whole = 0;
    int part = 0;
    std::from_chars(std::from_chars(text.data(), end, whole).ptr + 1, end, part);
    check(whole * 100 + (text.front() == '-' ? -part : part) == cents);
}

// expect: postfix_calculator_stays_in_range proved
ASSAY_PROOF(postfix_calculator_stays_in_range) {
    const auto evaluate = [](std::string_view program) -> std::optional<int> {
        std::vector<int> stack;
        for (const char token : program) {
            if (token >= '0' && token <= '9') {
                stack.push_back(token - '0');
                continue;
            }
            if (stack.size() < 2 || (token != '-' && token != '%')) return std::nullopt;
            const int right = stack.back();
            stack.pop_back();
            if (token == '%' && right == 0) return std::nullopt;
            stack.back() = token == '-' ? stack.back() - right : stack.back() % right;
        }
        return stack.size() == 1 ? std::optional(stack.back()) : std::nullopt;
    };
    if (const auto result = evaluate(any_text<5>())) check(*result >= -18 && *result <= 18);
}

// The bounds test forgets the byte that holds the length.
// witness: packet = {1, 7, 4, 1, 2, 3}
// expect: record_parser_reads_one_byte_too_many failed
ASSAY_PROOF(record_parser_reads_one_byte_too_many) {
    const auto received = any<std::array<U8, 6>>();
    const std::vector<U8> packet(received.begin(), received.end());
    unsigned sum = 0;
    for (std::size_t at = 0; at < packet.size(); at += packet[at] + 1U) {
        if (at + packet[at] > packet.size()) return;
        for (std::size_t i = 1; i <= packet[at]; ++i) sum += packet[at + i];
    }
    check(sum <= 5 * 255);
}

struct Account {
    int balance = 0;

    void add(int amount) {
        if (balance + amount < 0) throw std::underflow_error("insufficient funds");
        if (balance + amount > 50'000) throw std::overflow_error("over the limit");
        balance += amount;
    }
};

static void transfer(Account& from, Account& to, int amount) {
    from.add(-amount);
    try {
        to.add(amount);
    } catch (...) {
        from.balance += amount;
        throw;
    }
}

// expect: refused_transfer_is_rolled_back proved
ASSAY_PROOF(refused_transfer_is_rolled_back) {
    const auto [first, second, amount] = any<std::array<U16, 3>>();
    Account from{first};
    Account to{second};
    const auto attempt = [](const std::function<void()>& action) -> std::variant<std::monostate, std::string> {
        try {
            action();
            return {};
        } catch (const std::runtime_error& error) {
            return error.what();
        }
    };
    const auto outcome = attempt([&] { transfer(from, to, amount); });
    check(from.balance + to.balance == first + second);
    if (const auto* reason = std::get_if<std::string>(&outcome)) check(!reason->empty() && from.balance == first);
}

// Throwing the caught reference copies only its base, so the outer handler no longer matches.
// witness: balance = 100, amount = 101
// expect: logging_handler_slices_the_error failed
ASSAY_PROOF(logging_handler_slices_the_error) {
    const auto [balance, amount] = any<std::array<U8, 2>>();
    Account from{balance};
    Account to;
    std::vector<std::string> log;
    try {
        try {
            transfer(from, to, amount);
        } catch (const std::runtime_error& error) {
            log.emplace_back(error.what());
            throw error;
        }
    } catch (const std::underflow_error&) {
        log.emplace_back("declined");
    }
    check(log.empty() == (to.balance == amount));
}
