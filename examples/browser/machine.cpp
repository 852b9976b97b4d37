// After any history of events the browser's screen is valid, and no event has undefined behaviour.
#include "events.hpp"

#include <assay/machines.hpp>

ASSAY_MACHINE(ui, browser::Screen, &browser::is_valid);
ASSAY_INITIAL(ui, launch, &browser::launch);

ASSAY_TRANSITION(ui, begin, &browser::begin);
ASSAY_TRANSITION(ui, type, &browser::type);
ASSAY_TRANSITION(ui, erase, &browser::erase);
ASSAY_TRANSITION(ui, answer, &browser::answer);
ASSAY_TRANSITION(ui, show_list, &browser::show_list);
ASSAY_TRANSITION(ui, move_down, &browser::move_down);
ASSAY_TRANSITION(ui, move_up, &browser::move_up);
ASSAY_TRANSITION(ui, show_page, &browser::show_page);
ASSAY_TRANSITION(ui, remove_selected, &browser::remove_selected);
ASSAY_TRANSITION(ui, start_search, &browser::start_search);
ASSAY_TRANSITION(ui, finish_search, &browser::finish_search);
ASSAY_TRANSITION(ui, load_selected, &browser::load_selected);
ASSAY_TRANSITION(ui, progress, &browser::progress);
ASSAY_TRANSITION(ui, escape, &browser::escape);
ASSAY_TRANSITION(ui, show_outline, &browser::show_outline);
ASSAY_TRANSITION(ui, descend, &browser::descend);
ASSAY_TRANSITION(ui, show_settings, &browser::show_settings);
ASSAY_TRANSITION(ui, choose_setting, &browser::choose_setting);
ASSAY_TRANSITION(ui, change_setting, &browser::change_setting);
ASSAY_TRANSITION(ui, bookmark, &browser::bookmark);
ASSAY_TRANSITION(ui, show_help, &browser::show_help);
ASSAY_TRANSITION(ui, fail, &browser::fail);
ASSAY_TRANSITION(ui, quit, &browser::quit);
