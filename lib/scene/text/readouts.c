/* The story of a run, as lines of text. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "scene/scene.h"
#include "scene/text/format.h"

/* A nova's banner stays for this long in a paced run. */
static const double BANNER_SECONDS = 5;

/* The Pulsecore keeps its size, while each level doubles the universe's. */
static const double PIN_HEAD_AT_LEVEL_6 = 0.0061;

static const char *const DECAY_STAGE_LINES[DECAY_STAGES] = {
    [DECAY_INFALL] = "the matter spirals into the wells",
    [DECAY_DRAIN] = "the wells' glow goes home to the vacuum",
    [DECAY_FADE] = "the field fades into nothing"};

static const char *decay_line(const capture *capture)
{
    const uint32_t began = timeline_milestone(capture->timeline, BPT_MILESTONE_RETURNED);
    return DECAY_STAGE_LINES[(capture->stats.tick - began - 1) / DECAY_STAGE_TICKS];
}

static void write_epoch(text_buffer *out, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    text_append(out, "Universe" DOT);
    switch (stats->epoch) {
    case BPT_EPOCH_FILLING:
        text_append_percent(out, "the Pulsecore fills, ", stats->epoch_progress, "");
        break;
    case BPT_EPOCH_ROAMING:
        text_append(out, stats->epoch_progress < 0.5 ? "the data roams the scaffold at light speed"
                                                     : "the scaffold draws in toward the pin head");
        break;
    case BPT_EPOCH_EXPANDING:
        text_append_percent(out, "expanding, ", stats->scale_factor, " of its final size" DOT);
        if (stats->stars_born)
            text_append_count(out, "", stats->true_stars_shining, " stars");
        else
            text_append(out, "gas collapsing");
        break;
    case BPT_EPOCH_RETURNING: text_append(out, "returning to the Source"); break;
    case BPT_EPOCH_RETURNED: text_append(out, "returned to the Source"); break;
    case BPT_EPOCH_DECAYING:
        text_append(out, "full decay" DOT);
        text_append(out, decay_line(capture));
        break;
    default: text_append(out, "dissipated into nothing");
    }
}

static void write_census(text_buffer *out, const bpt_stats *stats, double star_mult)
{
    const uint64_t *kinds = stats->kinds;
    text_append_count(out, "", stats->true_stars_shining, " shining \xc2\xb7");
    for (uint32_t kind = BPT_KIND_O; kind <= BPT_KIND_M; kind++) {
        text_append(out, " ");
        text_append(out, bpt_kind_name((bpt_kind)kind));
        text_append_count(out, " ", (double)kinds[kind] * star_mult, "");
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
        text_append_count(out, rest[i].name, (double)rest[i].count * star_mult, "");
}

static void write_stars(text_buffer *out, const capture *capture)
{
    text_append(out, "Stars: ");
    if (!capture->stars_can_form)
        text_append(out,
                    "none: gravity outweighs the electric force between protons at this level");
    else if (capture->stats.epoch < BPT_EPOCH_EXPANDING)
        text_append(out, "none before the Physical Nova");
    else if (capture->stats.stars_born)
        write_census(out, &capture->stats, capture->scale.star_mult);
    else if (capture->stars_are_on)
        text_append(out, "none yet" DOT "the gas is still too warm to collapse");
    else
        text_append(out, "none: they are switched off");
}

/* There is a well to about 65 stars, so a drawn well stands for as many as a drawn star does. */
static double true_wells(const capture *capture, uint32_t drawn)
{
    return drawn * capture->scale.star_mult;
}

static void write_wells(text_buffer *out, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    if (stats->epoch == BPT_EPOCH_ROAMING) {
        text_append_count(out, "Proto Wells: ", true_wells(capture, stats->well_sites), "");
        return;
    }
    text_append_count(out, "Wells: ", true_wells(capture, stats->wells), "");
    if (stats->wells)
        text_append_count(out, DOT, true_wells(capture, stats->wells_feeding), " feeding");
    if (stats->well_sites)
        text_append_count(out, DOT, true_wells(capture, stats->well_sites), " sites asleep");
}

static void write_level(text_buffer *out, const capture *capture)
{
    const double tempos = exact_exp2(capture->level);
    text_append_count(out, "Level ", capture->level, DOT);
    text_append_count(out, "", tempos, " Tempos" DOT);
    text_append_count(out, "", 16 * tempos * tempos, " cells" DOT);
    text_append_ratio(out, "a pin head ", PIN_HEAD_AT_LEVEL_6 * exact_exp2(6) / tempos,
                      " of its final size");
}

static void write_life_banner(text_buffer *out, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    const timeline line = capture->timeline;
    const double seconds = paced_nova_seconds(line, stats->tick);
    const double spacetime =
        paced_nova_seconds(line, timeline_milestone(line, BPT_MILESTONE_SPACETIME));
    if (seconds < BANNER_SECONDS)
        text_append(out, "Physical Nova" DOT "the big bang\nHarmonic 3" DOT "Temporal Genesis\n"
                         "space erupts from the pin head, everywhere at once" DOT
                         "the data on the scaffold condenses into matter");
    if (seconds >= spacetime && seconds < spacetime + BANNER_SECONDS) {
        text_append(out, "Harmonic 4" DOT "spacetime\nthe fourfold scaffold is complete\n");
        text_append_count(out, "", stats->true_stars_shining, " stars shining" DOT);
        text_append_count(out, "", true_wells(capture, stats->wells), " wells so far");
    }
}

static void write_banner(text_buffer *out, const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    const bool fresh = paced_nova_seconds(capture->timeline, stats->tick) < BANNER_SECONDS;
    if (stats->epoch == BPT_EPOCH_FILLING && fresh)
        text_append(out, "Null Nova" DOT "space is made\nHarmonic 1" DOT "Toroidal Genesis");
    if (stats->epoch == BPT_EPOCH_ROAMING && fresh)
        text_append(out, "Data Nova" DOT "the data erupts\nHarmonic 2" DOT "Dimensional Genesis");
    if (stats->epoch == BPT_EPOCH_EXPANDING) write_life_banner(out, capture);
    if (stats->epoch == BPT_EPOCH_RETURNING) {
        text_append_count(out, "Final well" DOT, true_wells(capture, stats->wells),
                          " wells\nReturning to the Source\n");
        text_append_percent(out, "its last bits pass home through its wells" DOT,
                            stats->epoch_progress, "");
    }
    if (stats->epoch == BPT_EPOCH_DECAYING) {
        text_append(out, "Full decay\n");
        text_append(out, decay_line(capture));
    }
}

static void write_summary(text_buffer *out, const capture *capture)
{
    const bpt_stats *summary = &capture->summary;
    const double star_mult = capture->scale.star_mult;
    if (capture->stats.epoch < BPT_EPOCH_RETURNED) return;
    text_append(out, capture->stats.epoch == BPT_EPOCH_DISSIPATED ? "Dissipated into nothing"
                                                                  : "Returned to the Source");
    text_append_amount(out, "\nAge: ", summary->age_gyr, " Gyr");
    text_append_count(out, "\nStars born: ", summary->true_stars_born, "");
    text_append_count(out, " (", (double)summary->stars_born, " drawn)");
    text_append_count(out, "\nShining at the end: ", summary->true_stars_shining, "");
    text_append_count(out, "\nSupernovae: ", (double)summary->supernovae * star_mult, "");
    text_append_count(out, "\nPlanetary nebulae: ", (double)summary->planetary_nebulae * star_mult,
                      "");
    text_append_count(out, "\nWells: ", true_wells(capture, summary->wells), "");
    text_append_count(out, " (", summary->wells, " drawn)");
    text_append_count(out, "\nDrawn bodies: ", summary->bodies, " left after ");
    text_append_count(out, "", (double)summary->mergers, " mergers");
    text_append_amount(out, "\nHeaviest drawn well: ",
                       summary->heaviest_well / capture->scale.cells_per_sun * star_mult,
                       " true Suns");
}

static void write_timings(text_buffer *out, const capture *capture)
{
    double total = 0;
    for (uint32_t phase = 0; phase < BPT_PHASE_COUNT; phase++)
        total += capture->timings.phase_seconds[phase];
    for (uint32_t phase = 0; phase < BPT_PHASE_COUNT; phase++) {
        const double seconds = capture->timings.phase_seconds[phase];
        text_append(out, phase ? "\n" : "");
        text_append(out, bpt_phase_name((bpt_phase)phase));
        text_append_amount(out, " ", 1000 * seconds, " ms");
        text_append_percent(out, DOT, total > 0 ? seconds / total : 0, "");
    }
}

static const struct {
    const char *name;
    void (*write)(text_buffer *out, const capture *capture);
} READOUTS[BPT_READOUT_COUNT] = {[BPT_READOUT_EPOCH] = {"epoch", write_epoch},
                                 [BPT_READOUT_STARS] = {"stars", write_stars},
                                 [BPT_READOUT_WELLS] = {"wells", write_wells},
                                 [BPT_READOUT_BANNER] = {"banner", write_banner},
                                 [BPT_READOUT_SUMMARY] = {"summary", write_summary},
                                 [BPT_READOUT_TIMINGS] = {"timings", write_timings},
                                 [BPT_READOUT_LEVEL] = {"level", write_level}};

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
    text_buffer out = text_begin(text);
    READOUTS[readout].write(&out, &scene->capture);
    return BPT_OK;
}

bpt_status bpt_galaxy_text_sized(const bpt_galaxy *galaxy, double star_mult,
                                 char text[BPT_TEXT_SIZE], size_t galaxy_size)
{
    EXACT_FLOATS;
    static const char *const LABELS[] = {[BPT_GALAXY_QUIET] = "",
                                         [BPT_GALAXY_SEYFERT] = DOT "a Seyfert",
                                         [BPT_GALAXY_QUASAR] = DOT "a quasar",
                                         [BPT_GALAXY_FEEDING] = DOT "feeding the well"};
    TRY(RECORDS_CHECK(galaxy, galaxy_size, 1));
    bpt_galaxy own;
    RECORD_GET(galaxy, galaxy_size, 0, &own);
    REQUIRE(text);
    if (own.label > BPT_GALAXY_FEEDING)
        return FAIL(BPT_ERROR_ARGUMENT, "galaxy.label is %u, which is no bpt_galaxy_label",
                    own.label);
    const char *shape = bpt_morphology_name((bpt_morphology)own.morphology);
    if (!shape)
        return FAIL(BPT_ERROR_ARGUMENT, "galaxy.morphology is %u, which is no bpt_morphology",
                    own.morphology);
    text_buffer out = text_begin(text);
    text_append(&out, "Galaxy" DOT);
    if (own.stars) {
        text_append(&out, shape);
        text_append(&out, DOT);
    }
    text_append_count(&out, "", (double)own.stars * star_mult, " stars");
    text_append_amount(&out, DOT "forming ", own.formation_rate * star_mult, " Suns a Gyr");
    text_append_amount(&out, DOT "gas ", own.gas_suns * star_mult, " Suns");
    text_append_amount(&out, DOT "well ", own.well_suns * star_mult, " Suns");
    text_append(&out, LABELS[own.label]);
    return BPT_OK;
}

bpt_status bpt_speed_text_sized(const bpt_speed *speed, double bytes, char text[BPT_TEXT_SIZE],
                                size_t speed_size)
{
    EXACT_FLOATS;
    TRY(RECORDS_CHECK(speed, speed_size, 1));
    bpt_speed own;
    RECORD_GET(speed, speed_size, 0, &own);
    REQUIRE(text);
    text_buffer out = text_begin(text);
    text_append_amount(&out, "physics ", own.physics_ms_per_pulse, " ms/Pulse");
    text_append_amount(&out, DOT "drawing ", own.drawing_ms, " ms");
    text_append_count(&out, DOT, own.frames_per_second, " fps");
    text_append_percent(&out, DOT "busy ", own.busy, "");
    text_append_count(&out, DOT, bytes / 1e6, " MB");
    return BPT_OK;
}
