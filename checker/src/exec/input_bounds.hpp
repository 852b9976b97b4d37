// How large the checker makes an input whose type sets no limit.
#pragma once

namespace assay {

struct InputBounds {
    // Of a container.
    unsigned elements = 2;
    // Of a string.
    unsigned bytes = 8;
    // How many levels of a recursive type lie below its root.
    unsigned depth = 2;
};

} // namespace assay
