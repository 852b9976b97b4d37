#include "text/currency.hpp"

#include "text/refusal.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace aliquot::cli {
namespace {

constexpr std::size_t code_length = 3;

// Indexed by the number of decimal places.
constexpr std::array<std::string_view, 5> codes_by_places{
    "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    "",
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE CHF "
    "CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HRK "
    "HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR "
    "MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP "
    "SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST XCD XCG YER "
    "ZAR ZMW ZWG ZWL",
    "BHD IQD JOD KWD LYD OMR TND",
    "CLF UYW",
};

// These may follow a country's letters, as in US$ and JP¥.
constexpr std::array<std::string_view, 5> shared_symbols{"$", "€", "£", "¥", "￥"};

struct Sign {
    std::string_view text;
    std::string_view users;
};

// Every other sign, and the shared ones that few currencies use or whose letters start no code.
constexpr auto signs = std::to_array<Sign>({
    {"€", "EUR"},
    {"£", "GBP EGP FKP GIP LBP SDG SHP SSP SYP"},
    {"¥", "JPY CNY"},
    {"￥", "JPY CNY"},
    {"R$", "BRL"},
    {"RD$", "DOP"},
    {"EC$", "XCD"},
    {"NT$", "TWD"},
    {"CI$", "KYD"},
    {"SI$", "SBD"},
    {"C$", "CAD NIO"},
    {"₹", "INR"},
    {"₩", "KRW KPW"},
    {"₽", "RUB"},
    {"₺", "TRY"},
    {"₪", "ILS"},
    {"₫", "VND"},
    {"₴", "UAH"},
    {"₦", "NGN"},
    {"₱", "PHP CUP"},
    {"฿", "THB"},
    {"₡", "CRC SVC"},
    {"₲", "PYG"},
    {"₵", "GHS"},
    {"₸", "KZT"},
    {"₼", "AZN"},
    {"₾", "GEL"},
    {"円", "JPY"},
    {"元", "CNY HKD MOP TWD"},
    {"kr", "DKK ISK NOK SEK"},
    {"kr.", "DKK ISK NOK SEK"},
    {"zł", "PLN"},
    {"Kč", "CZK"},
    {"Ft", "HUF"},
    {"lei", "MDL RON"},
    {"Fr.", "BIF CDF CHF DJF GNF KMF RWF XAF XOF XPF"},
    {"Rs", "INR LKR MUR NPR PKR SCR"},
    {"Rs.", "INR LKR MUR NPR PKR SCR"},
    {"Rp", "IDR"},
    {"RM", "MYR"},
    {"R", "ZAR"},
    {"KD", "KWD"},
    {"BD", "BHD"},
    {"TL", "TRY"},
    {"S/", "PEN"},
    {"S/.", "PEN"},
});
constexpr std::string_view never_dollars = "EUR GBP JPY CNY CHF INR KRW PLN DKK ISK NOK SEK";

constexpr bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

} // namespace

std::optional<Currency> find_currency(std::string_view code) {
    if (code.size() != code_length) {
        return std::nullopt;
    }
    std::array<char, code_length> capitals{};
    std::ranges::transform(code, capitals.begin(), [](char byte) { return static_cast<char>(byte & ~0x20); });
    if (!std::ranges::all_of(capitals, is_capital)) {
        return std::nullopt;
    }
    for (int places = 0; const std::string_view codes : codes_by_places) {
        if (const std::size_t at = codes.find(capitals.data(), 0, code_length); at != std::string_view::npos) {
            return Currency{codes.substr(at, code_length), places};
        }
        ++places;
    }
    return std::nullopt;
}

Currency parse_currency(std::string_view code) {
    if (const auto currency = find_currency(trim(code))) {
        return *currency;
    }
    throw Refusal(
        fmt::format("{} is not an ISO 4217 currency with decimal places, such as USD; for other money give "
                    "--decimals alone",
                    quote(code)));
}

bool is_currency_sign(std::string_view text) {
    const auto has_symbol = [text](std::string_view symbol) {
        const std::string_view country = text.substr(0, text.size() - symbol.size());
        return text.ends_with(symbol) && country.size() <= code_length && std::ranges::all_of(country, is_capital);
    };
    return std::ranges::any_of(shared_symbols, has_symbol) ||
           std::ranges::find(signs, text, &Sign::text) != signs.end() ||
           (std::ranges::all_of(text, is_capital) && find_currency(text));
}

bool may_stand_for(std::string_view sign, std::string_view code) {
    if (sign == "$") {
        return never_dollars.find(code) == std::string_view::npos;
    }
    if (const auto* const known = std::ranges::find(signs, sign, &Sign::text); known != signs.end()) {
        return known->users.find(code) != std::string_view::npos;
    }
    // What is left is a code, or a shared symbol after letters. A code starts with the two of its country.
    const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(sign, is_capital) - sign.begin());
    return letters == 0 || letters == sign.size()
               ? sign == code
               : code.starts_with(sign.substr(0, std::min<std::size_t>(letters, 2))) &&
                     may_stand_for(sign.substr(letters), code);
}

} // namespace aliquot::cli
