// What each event does to the browser. One that does not apply to the screen changes nothing.
#pragma once

#include "screens.hpp"

#include <cstdio>
#include <iostream>
#include <utility>

namespace browser {

inline void log(const char* event, const Screen& screen) {
    std::clog << event << " on screen " << screen.index() << '\n';
}

inline Screen launch() { return Splash{}; }

inline void begin(Screen& screen, std::string user) {
    log("begin", screen);
    if (std::holds_alternative<Splash>(screen)) screen = Login{std::move(user), ""};
}

inline void type(Screen& screen, char key) {
    log("type", screen);
    if (auto* login = std::get_if<Login>(&screen)) login->password += key;
    if (auto* search = std::get_if<Search>(&screen)) search->query += key;
    if (auto* editor = std::get_if<Editor>(&screen)) editor->text.insert(editor->caret++, 1, key);
}

inline void erase(Screen& screen) {
    log("erase", screen);
    if (auto* login = std::get_if<Login>(&screen); login && !login->password.empty()) login->password.pop_back();
    if (auto* editor = std::get_if<Editor>(&screen); editor && editor->caret > 0)
        editor->text.erase(--editor->caret, 1);
}

inline void answer(Screen& screen, bool is_accepted) {
    log("answer", screen);
    if (auto* login = std::get_if<Login>(&screen)) {
        std::printf("%s tries to log in\n", login->user.c_str());
        screen = is_accepted ? Screen(Home{login->user}) : Screen(Refused{login->user, 1});
    } else if (auto* refused = std::get_if<Refused>(&screen)) {
        if (is_accepted) {
            screen = Home{refused->user};
        } else if (++refused->attempts == most_attempts) {
            screen = Locked{refused->user};
        }
    }
}

inline void show_list(Screen& screen, std::vector<std::string> names) {
    log("show_list", screen);
    if (std::holds_alternative<Home>(screen)) screen = List{std::move(names), 0};
}

inline void move_down(Screen& screen) {
    log("move_down", screen);
    if (auto* list = std::get_if<List>(&screen); list && list->selected + 1 < list->names.size()) ++list->selected;
    if (auto* outline = std::get_if<Outline>(&screen); outline && outline->selected + 1 < outline->root.below.size())
        ++outline->selected;
    if (auto* help = std::get_if<Help>(&screen)) help->page = (help->page + 1) % help_pages;
    if (auto* pager = std::get_if<Pager>(&screen)) {
#ifdef BROWSER_WITH_FAULT
        pager->index = std::min(pager->index + 1, pager->last);
#else
        if (pager->index < pager->last) ++pager->index;
#endif
    }
}

inline void move_up(Screen& screen) {
    log("move_up", screen);
    if (auto* list = std::get_if<List>(&screen); list && list->selected > 0) --list->selected;
    if (auto* outline = std::get_if<Outline>(&screen); outline && outline->selected > 0) --outline->selected;
    if (auto* pager = std::get_if<Pager>(&screen); pager && pager->index > 0) --pager->index;
}

inline void show_page(Screen& screen, std::size_t index, std::size_t last) {
    log("show_page", screen);
    screen = Pager{std::min(index, last), last};
}

inline void remove_selected(Screen& screen) {
    log("remove_selected", screen);
    auto* list = std::get_if<List>(&screen);
    if (list == nullptr || list->names.empty()) return;
    list->names.erase(list->names.begin() + static_cast<std::ptrdiff_t>(list->selected));
    if (list->selected > 0 && list->selected == list->names.size()) --list->selected;
}

inline void start_search(Screen& screen) {
    log("start_search", screen);
    if (auto* list = std::get_if<List>(&screen)) screen = Search{std::move(list->names), ""};
}

inline void finish_search(Screen& screen) {
    log("finish_search", screen);
    auto* search = std::get_if<Search>(&screen);
    if (search == nullptr) return;
    List found{{}, 0};
    for (const std::string& name : search->names) {
        if (name.starts_with(search->query)) found.names.push_back(name);
    }
    screen = std::move(found);
}

inline void load_selected(Screen& screen) {
    log("load_selected", screen);
    if (auto* list = std::get_if<List>(&screen); list && !list->names.empty())
        screen = Loading{list->names[list->selected], 0};
}

inline void progress(Screen& screen, unsigned percent) {
    log("progress", screen);
    auto* loading = std::get_if<Loading>(&screen);
    if (loading == nullptr) return;
    if (percent < 100 - loading->percent) {
        loading->percent += percent;
    } else {
        screen = Editor{loading->name, loading->name.size()};
    }
}

inline void escape(Screen& screen) {
    log("escape", screen);
    if (auto* editor = std::get_if<Editor>(&screen)) {
        screen = Confirm{std::move(editor->text)};
    } else if (auto* confirm = std::get_if<Confirm>(&screen)) {
        screen = Editor{std::move(confirm->text), 0};
    } else if (auto* setting = std::get_if<Setting>(&screen)) {
        screen = Settings{std::move(setting->values)};
    }
}

inline void show_outline(Screen& screen, Heading root) {
    log("show_outline", screen);
    if (std::holds_alternative<Pager>(screen)) screen = Outline{std::move(root), 0};
}

inline void descend(Screen& screen) {
    log("descend", screen);
    if (auto* outline = std::get_if<Outline>(&screen); outline && !outline->root.below.empty())
        screen = Outline{std::move(outline->root.below[outline->selected]), 0};
}

inline void show_settings(Screen& screen) {
    log("show_settings", screen);
    if (std::holds_alternative<Home>(screen)) screen = Settings{{{"margin", 4}, {"width", 80}}};
}

inline void choose_setting(Screen& screen, const std::string& key) {
    log("choose_setting", screen);
    auto* settings = std::get_if<Settings>(&screen);
    if (settings == nullptr) return;
    settings->values.try_emplace(key, 0);
    screen = Setting{std::move(settings->values), key};
}

inline void change_setting(Screen& screen, int value) {
    log("change_setting", screen);
    if (auto* setting = std::get_if<Setting>(&screen)) setting->values.at(setting->key) = value;
}

inline void bookmark(Screen& screen, std::size_t line) {
    log("bookmark", screen);
    if (std::holds_alternative<Pager>(screen)) screen = Bookmarks{};
    if (auto* marks = std::get_if<Bookmarks>(&screen))
        marks->lines.insert(std::lower_bound(marks->lines.begin(), marks->lines.end(), line), line);
}

inline void show_help(Screen& screen) {
    log("show_help", screen);
    if (!std::holds_alternative<Locked>(screen)) screen = Help{0};
}

inline void fail(Screen& screen, const std::string& message, std::optional<int> code) {
    std::cerr << "failure: " << message << '\n';
    screen = Failure{message.empty() ? "unknown" : message, code};
}

inline void quit(Screen& screen) {
    log("quit", screen);
    screen = Closed{};
}

} // namespace browser
