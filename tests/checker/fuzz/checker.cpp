#include "checker.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace fuzz {
namespace {

const std::string plain_words = FUZZ_TARGET_FOLDER "/plain.hpp";

U128 parse_decimal(std::string_view text) {
    if (text.starts_with('-')) return -parse_decimal(text.substr(1));
    U128 value = 0;
    for (const char digit : text) value = value * 10 + (digit - '0');
    return value;
}

} // namespace

std::vector<Answer> Checker::verify(const std::vector<Program>& programs, const std::string& engine) const {
    const std::string file =
        workspace_.write("batch.cpp", includes + ("#include \"" + plain_words + "\"\n") + batch_source(programs));
    Command command{assay_,     "verify", file,     "--no-cache",
                    "--engine", engine,   "--json", workspace_.write("results.json", "")};
    command.insert(command.end(), options_.begin(), options_.end());
    const Workspace::Finished finished = workspace_.run(command);
    const std::string results = workspace_.read("results.json");
    if (results.empty()) throw std::runtime_error("assay gave no results for " + file + ":\n" + finished.errors);

    std::map<std::string, Answer> by_name;
    const auto report = nlohmann::json::parse(results);
    for (const auto& result : report.at("results")) {
        Answer answer{result.at("verdict"), result.value("reason", "")};
        for (const auto& input : result.value("inputs", nlohmann::json::array()))
            answer.inputs.push_back(parse_decimal(input.at("values").at(0).get<std::string>()));
        by_name[result.at("name")] = answer;
    }
    std::vector<Answer> answers;
    answers.reserve(programs.size());
    for (std::size_t index = 0; index < programs.size(); ++index) answers.push_back(by_name.at(batch_name(index)));
    return answers;
}

std::string Checker::plain_source(const std::string& source) const {
    return workspace_.output_of({FUZZ_CLANG, "-E", "-P", "-w", "-x", "c++", "-imacros", plain_words, "-"}, source);
}

} // namespace fuzz
