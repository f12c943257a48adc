/* The story of a run, as lines of text. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "scene/scene.h"
#include "scene/text/format.h"

/* A nova's banner stays for this long in a paced run. */
static const double BANNER_SECONDS = 5;

static const char *const DECAY_STAGE_LINES[DECAY_STAGES] = {
    [DECAY_INFALL] = "the matter spirals into the wells",
    [DECAY_DRAIN] = "the wells' glow goes home to the vacuum",
    [DECAY_FADE] = "the field fades into nothing"};

static const char *decay_line(const capture *capture)
{
    const uint32_t began = timeline_milestone(capture->timeline, BPT_MILESTONE_RETURNED);
    return DECAY_STAGE_LINES[(capture->stats.tick - began - 1) / DECAY_STAGE_TICKS];
}

static void say_epoch(page *page, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    say(page, "Universe" DOT);
    switch (stats->epoch) {
    case BPT_EPOCH_FILLING:
        say_percent(page, "the Pulsecore fills, ", stats->epoch_progress, "");
        break;
    case BPT_EPOCH_ROAMING:
        say(page, stats->epoch_progress < 0.5 ? "the data roams the scaffold at light speed"
                                              : "the scaffold draws in toward the pin head");
        break;
    case BPT_EPOCH_EXPANDING:
        say_percent(page, "expanding, ", stats->scale_factor, " of its final size" DOT);
        if (stats->stars_born)
            say_count(page, "", stats->true_stars_shining, " stars");
        else
            say(page, "gas collapsing");
        break;
    case BPT_EPOCH_RETURNING: say(page, "returning to the Source"); break;
    case BPT_EPOCH_RETURNED: say(page, "returned to the Source"); break;
    case BPT_EPOCH_DECAYING:
        say(page, "full decay" DOT);
        say(page, decay_line(capture));
        break;
    default: say(page, "dissipated into nothing");
    }
}

static void say_census(page *page, const bpt_stats *stats, double star_mult)
{
    const uint64_t *kinds = stats->kinds;
    say_count(page, "", stats->true_stars_shining, " shining \xc2\xb7");
    for (uint32_t kind = BPT_KIND_O; kind <= BPT_KIND_M; kind++) {
        say(page, " ");
        say(page, bpt_kind_name((bpt_kind)kind));
        say_count(page, " ", (double)kinds[kind] * star_mult, "");
    }
    const struct {
        const char *name;
        uint64_t count;
    } rest[] = {{DOT "brown dwarfs ", kinds[BPT_KIND_BROWN_DWARF]},
                {DOT "giants ", kinds[BPT_KIND_GIANT] + kinds[BPT_KIND_SUPERGIANT]},
                {DOT "white dwarfs ", kinds[BPT_KIND_WHITE_DWARF]},
                {DOT "neutron stars ", kinds[BPT_KIND_NEUTRON_STAR]},
                {DOT "supernovae ", stats->supernovae},
                {DOT "stellar wells ", kinds[BPT_KIND_STELLAR_WELL]}};
    for (size_t i = 0; i < sizeof rest / sizeof *rest; i++)
        say_count(page, rest[i].name, (double)rest[i].count * star_mult, "");
}

static void say_stars(page *page, const capture *capture)
{
    say(page, "Stars: ");
    if (!capture->stars_can_form)
        say(page, "none: gravity outweighs the electric force between protons at this level");
    else if (capture->stats.epoch < BPT_EPOCH_EXPANDING)
        say(page, "none before the Physical Nova");
    else if (capture->stats.stars_born)
        say_census(page, &capture->stats, capture->scale.star_mult);
    else if (capture->stars_are_on)
        say(page, "none yet" DOT "the gas is still too warm to collapse");
    else
        say(page, "none: they are switched off");
}

static void say_wells(page *page, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    if (stats->epoch == BPT_EPOCH_ROAMING) {
        say_count(page, "Proto Wells: ", stats->well_sites, "");
        return;
    }
    say_count(page, "Wells: ", stats->wells, "");
    if (stats->wells) say_count(page, DOT, stats->wells_feeding, " feeding");
    if (stats->well_sites) say_count(page, DOT, stats->well_sites, " sites asleep");
}

static void say_life_banner(page *page, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    const timeline line = capture->timeline;
    const double seconds = paced_nova_seconds(line, stats->tick);
    const double spacetime =
        paced_nova_seconds(line, timeline_milestone(line, BPT_MILESTONE_SPACETIME));
    if (seconds < BANNER_SECONDS)
        say(page, "Physical Nova" DOT "the big bang\nHarmonic 3" DOT "Temporal Genesis\n"
                  "space erupts from the pin head, everywhere at once" DOT
                  "the data on the scaffold condenses into matter");
    if (seconds >= spacetime && seconds < spacetime + BANNER_SECONDS) {
        say(page, "Harmonic 4" DOT "spacetime\nthe fourfold scaffold is complete\n");
        say_count(page, "", stats->true_stars_shining, " stars shining" DOT);
        say_count(page, "", stats->wells, " wells so far");
    }
}

static void say_banner(page *page, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    const bool fresh = paced_nova_seconds(capture->timeline, stats->tick) < BANNER_SECONDS;
    if (stats->epoch == BPT_EPOCH_FILLING && fresh)
        say(page, "Null Nova" DOT "space is made\nHarmonic 1" DOT "Toroidal Genesis");
    if (stats->epoch == BPT_EPOCH_ROAMING && fresh)
        say(page, "Data Nova" DOT "the data erupts\nHarmonic 2" DOT "Dimensional Genesis");
    if (stats->epoch == BPT_EPOCH_EXPANDING) say_life_banner(page, capture);
    if (stats->epoch == BPT_EPOCH_RETURNING) {
        say_count(page, "Final well" DOT, stats->wells, " wells\nReturning to the Source\n");
        say_percent(page, "its last bits pass home through its wells" DOT, stats->epoch_progress,
                    "");
    }
    if (stats->epoch == BPT_EPOCH_DECAYING) {
        say(page, "Full decay\n");
        say(page, decay_line(capture));
    }
}

static void say_summary(page *page, const capture *capture)
{
    const bpt_stats *summary = &capture->summary;
    const double star_mult = capture->scale.star_mult;
    if (capture->stats.epoch < BPT_EPOCH_RETURNED) return;
    say(page, capture->stats.epoch == BPT_EPOCH_DISSIPATED ? "Dissipated into nothing"
                                                           : "Returned to the Source");
    say_amount(page, "\nAge: ", summary->age_gyr, " Gyr");
    say_count(page, "\nStars born: ", summary->true_stars_born, "");
    say_count(page, " (", (double)summary->stars_born, " drawn)");
    say_count(page, "\nShining at the end: ", summary->true_stars_shining, "");
    say_count(page, "\nSupernovae: ", (double)summary->supernovae * star_mult, "");
    say_count(page, "\nPlanetary nebulae: ", (double)summary->planetary_nebulae * star_mult, "");
    say_count(page, "\nMergers: ", (double)summary->mergers, "");
    say_count(page, "\nBodies left: ", summary->bodies, "");
    say_count(page, "\nWells: ", summary->wells, "");
    say_amount(page, DOT "the heaviest of mass ", summary->heaviest_well, "");
}

static void say_timings(page *page, const capture *capture)
{
    double total = 0;
    for (uint32_t phase = 0; phase < BPT_PHASE_COUNT; phase++)
        total += capture->timings.phase_seconds[phase];
    for (uint32_t phase = 0; phase < BPT_PHASE_COUNT; phase++) {
        const double seconds = capture->timings.phase_seconds[phase];
        say(page, phase ? "\n" : "");
        say(page, bpt_phase_name((bpt_phase)phase));
        say_amount(page, " ", 1000 * seconds, " ms");
        say_percent(page, DOT, total > 0 ? seconds / total : 0, "");
    }
}

static const struct {
    const char *name;
    void (*say)(page *page, const capture *capture);
} READOUTS[BPT_READOUT_COUNT] = {[BPT_READOUT_EPOCH] = {"epoch", say_epoch},
                                 [BPT_READOUT_STARS] = {"stars", say_stars},
                                 [BPT_READOUT_WELLS] = {"wells", say_wells},
                                 [BPT_READOUT_BANNER] = {"banner", say_banner},
                                 [BPT_READOUT_SUMMARY] = {"summary", say_summary},
                                 [BPT_READOUT_TIMINGS] = {"timings", say_timings}};

const char *bpt_readout_name(bpt_readout readout)
{
    return (uint32_t)readout < BPT_READOUT_COUNT ? READOUTS[readout].name : NULL;
}

bpt_status bpt_scene_text(const bpt_scene *scene, bpt_readout readout, char text[BPT_TEXT_SIZE])
{
    EXACT_FLOATS;
    TRY(scene_check(scene));
    REQUIRE(text);
    if (!bpt_readout_name(readout))
        return FAIL(BPT_ERROR_ARGUMENT, "readout is %d, which is no bpt_readout", (int)readout);
    page page = page_begin(text);
    READOUTS[readout].say(&page, &scene->capture);
    return BPT_OK;
}

bpt_status bpt_galaxy_text(const bpt_galaxy *galaxy, double star_mult, char text[BPT_TEXT_SIZE])
{
    EXACT_FLOATS;
    static const char *const LABELS[] = {[BPT_GALAXY_QUIET] = "",
                                         [BPT_GALAXY_SEYFERT] = DOT "a Seyfert",
                                         [BPT_GALAXY_QUASAR] = DOT "a quasar",
                                         [BPT_GALAXY_FEEDING] = DOT "feeding the well"};
    REQUIRE(galaxy);
    REQUIRE(text);
    if (galaxy->label > BPT_GALAXY_FEEDING)
        return FAIL(BPT_ERROR_ARGUMENT, "galaxy.label is %u, which is no bpt_galaxy_label",
                    galaxy->label);
    page page = page_begin(text);
    say_count(&page, "Galaxy" DOT, (double)galaxy->stars * star_mult, " stars");
    say_amount(&page, DOT "forming ", galaxy->formation_rate * star_mult, " Suns a Gyr");
    say_amount(&page, DOT "gas ", galaxy->gas, "");
    say_amount(&page, DOT "well ", galaxy->well_mass, LABELS[galaxy->label]);
    return BPT_OK;
}

bpt_status bpt_speed_text(const bpt_speed *speed, double bytes, char text[BPT_TEXT_SIZE])
{
    EXACT_FLOATS;
    REQUIRE(speed);
    REQUIRE(text);
    page page = page_begin(text);
    say_amount(&page, "physics ", speed->physics_ms_per_pulse, " ms/Pulse");
    say_amount(&page, DOT "drawing ", speed->drawing_ms, " ms");
    say_count(&page, DOT, speed->frames_per_second, " fps");
    say_percent(&page, DOT "busy ", speed->busy, "");
    say_count(&page, DOT, bytes / 1e6, " MB");
    return BPT_OK;
}
