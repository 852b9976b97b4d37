#pragma once

#include <cstdint>

namespace assay {

enum class EngineChoice : std::uint8_t { automatic, integer, sat };

} // namespace assay
