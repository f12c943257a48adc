/* The names of the public enumerations. */
#include "config/typed_text.h"
#include "core/arguments.h"

#include <bpt/contents.h>
#include <bpt/stats.h>

#define NAME_IN(names, value)                                                                      \
    ((size_t)(value) < sizeof(names) / sizeof *(names) ? (names)[value] : NULL)

const char *bpt_epoch_name(bpt_epoch epoch)
{
    static const char *const NAMES[BPT_EPOCH_COUNT] = {
        "filling", "roaming", "expanding", "returning", "returned", "decaying", "dissipated"};
    return NAME_IN(NAMES, epoch);
}

const char *bpt_milestone_name(bpt_milestone milestone)
{
    static const char *const NAMES[BPT_MILESTONE_COUNT] = {
        "data_nova", "physical_nova", "spacetime", "final_well", "returned", "dissipated"};
    return NAME_IN(NAMES, milestone);
}

const char *bpt_phase_name(bpt_phase phase)
{
    static const char *const NAMES[BPT_PHASE_COUNT] = {
        "nova", "sort", "mergers", "move", "solve", "stars", "wells", "feedback", "galaxies"};
    return NAME_IN(NAMES, phase);
}

const char *bpt_galaxy_label_name(bpt_galaxy_label label)
{
    static const char *const NAMES[] = {"quiet", "seyfert", "quasar", "feeding"};
    return NAME_IN(NAMES, label);
}

const char *bpt_event_kind_name(bpt_event_kind kind)
{
    static const char *const NAMES[BPT_EVENT_KIND_COUNT] = {
        "milestone",   "merger",    "stars_born",    "supernova",  "planetary_nebula", "well_woke",
        "well_merger", "swallowed", "galaxy_merger", "body_added", "well_added",       "gas_added"};
    return NAME_IN(NAMES, kind);
}

bpt_status bpt_milestone_find(const char *name, bpt_milestone *milestone)
{
    REQUIRE(name);
    REQUIRE(milestone);
    const word typed = word_of(name);
    for (int i = 0; i < BPT_MILESTONE_COUNT; i++) {
        if (!word_is(typed, bpt_milestone_name((bpt_milestone)i))) continue;
        *milestone = (bpt_milestone)i;
        return BPT_OK;
    }
    const excerpt quoted = word_excerpt(typed);
    return FAIL(BPT_ERROR_ARGUMENT,
                "unknown milestone \"%s\"; the milestones are data_nova, physical_nova, spacetime, "
                "final_well, returned and dissipated",
                quoted.text);
}
