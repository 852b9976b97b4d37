// The currencies of ISO 4217.
#pragma once

#include <optional>
#include <string_view>

namespace aliquot::cli {

struct Currency {
    std::string_view code; // In capitals, and valid for the life of the program.
    int places;
};

// By its code in either letter case. Units without places, such as gold, are not found.
std::optional<Currency> find_currency(std::string_view code);

// The same, or a Refusal.
Currency parse_currency(std::string_view code);

// Whether the text is a currency's code or symbol: EUR, $, R$ or kr. Symbols of minor units, such as ¢, are not.
bool is_currency_sign(std::string_view text);

// False where the sign is surely another currency's, as € and EUR are beside USD.
bool may_stand_for(std::string_view sign, std::string_view code);

} // namespace aliquot::cli
