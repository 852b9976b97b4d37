// The format settings of the standard streams. Only white space is printed.
#include "observe.hpp"

#include <iomanip>
#include <iostream>
#include <string>

namespace {

void observe_settings(const std::ostream& stream) {
    observe(stream.flags(), stream.width(), stream.precision(), stream.fill());
}

} // namespace

void exercise() {
    for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) {
        observe_settings(*stream);
        observe_settings(*stream << std::hex << std::setw(2) << std::setprecision(3) << std::boolalpha);
        observe_settings(stream->put(' ').write("  ", 2) << std::endl << std::flush); // NOLINT(performance-avoid-endl)
        observe_settings(*stream << "");
        observe_settings(*stream << std::setw(1) << ' ' << std::setbase(8) << std::setfill('*'));
        observe_settings(*stream << std::setw(1) << std::string(" ") << std::resetiosflags(std::ios::basefield));
    }
    observe(std::ios::sync_with_stdio(false));
    observe(std::ios::sync_with_stdio(true));
    observe(std::ios::sync_with_stdio(true));
}
