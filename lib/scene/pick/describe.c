/* What a pick says. Masses and counts are true ones, as in the other readouts. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "matter/bodies.h"
#include "scene/pick/nearest.h"
#include "scene/pick/target.h"
#include "scene/text/format.h"

#include <stdio.h>

static const char *const KINDS[BPT_KIND_COUNT] = {
    [BPT_KIND_O] = "a blue giant of class O",   [BPT_KIND_B] = "a blue-white star of class B",
    [BPT_KIND_A] = "a white star of class A",   [BPT_KIND_F] = "a yellow-white star of class F",
    [BPT_KIND_G] = "a yellow dwarf of class G", [BPT_KIND_K] = "an orange dwarf of class K",
    [BPT_KIND_M] = "a red dwarf of class M",    [BPT_KIND_BROWN_DWARF] = "a brown dwarf",
    [BPT_KIND_GIANT] = "a red giant",           [BPT_KIND_SUPERGIANT] = "a supergiant",
    [BPT_KIND_WHITE_DWARF] = "a white dwarf",   [BPT_KIND_NEUTRON_STAR] = "a neutron star",
    [BPT_KIND_STELLAR_WELL] = "a stellar well"};

/* ---- Words and numbers ---- */

static void append_name(text_buffer *out, const char *before, uint32_t kind, uint32_t id)
{
    char name[BPT_VALUE_TEXT_SIZE];
    snprintf(name, sizeof name, "%s %" PRIu32, TARGET_NOUNS[kind], id);
    text_append(out, before);
    text_append(out, name);
}

/* As an amount, but with two figures under 1, and in powers of ten under a thousandth. */
static void append_figure(text_buffer *out, const char *before, double value, const char *after)
{
    if (!(value > 1e-99 && value < 0.995)) {
        text_append_amount(out, before, value, after);
        return;
    }
    const int places = 1 - (int)__builtin_floor(exact_log10(value / 0.995));
    const int digits = (int)clamp(value * exact_pow(10, places) + 0.5, 10, 99);
    char number[BPT_VALUE_TEXT_SIZE];
    if (places <= 4)
        snprintf(number, sizeof number, "0.%0*d", places, digits);
    else
        snprintf(number, sizeof number, "%d.%de-%d", digits / 10, digits % 10, places - 1);
    text_append(out, before);
    text_append(out, number);
    text_append(out, after);
}

static void append_mass(text_buffer *out, const capture *capture, const char *before, double cells)
{
    const bpt_scale *scale = &capture->scale;
    if (scale->star_mult > 0 && scale->cells_per_sun > 0)
        append_figure(out, before, cells / scale->cells_per_sun * scale->star_mult, " Suns");
    else
        append_figure(out, before, cells, " cell masses");
}

/* ---- Each kind ---- */

static void describe_place(text_buffer *out, const sighting *found)
{
    text_append_count(out, "Place\n", 360 * found->at.ring, " degrees round the ring");
    text_append_count(out, DOT, 360 * found->at.tube, " round the tube");
}

static void describe_body(text_buffer *out, const capture *capture, uint32_t id)
{
    const uint32_t slot = body_whereabouts(capture, id);
    const float mass = capture->at.masses[slot];
    const lot_summary stars = summarise_lots(capture, slot);
    if (stars.brightest) {
        text_append(out, "Star" DOT);
        text_append(out, KINDS[stars.brightest->kind]);
        append_figure(out, "\n", stars.brightest->luminosity, " times the Sun's light");
        const double count = stars.count * capture->scale.star_mult;
        if (count >= 1.5) text_append_count(out, DOT "the brightest kind among ", count, " stars");
    } else {
        text_append(out,
                    mass >= capture->disk_mass ? "Gas" DOT "a heavy body, with no star" : "Gas");
    }
    append_name(out, "\n", BPT_TARGET_BODY, id);
    append_mass(out, capture, DOT, mass);
    if (stars.brightest && mass > 0)
        text_append_percent(out, DOT, (double)capture->at.gas[slot] / mass, " gas");
}

static void describe_well(text_buffer *out, const capture *capture, uint32_t id)
{
    const drawn_well *well = captured_well(capture, id);
    ASSERT(well);
    text_append(out, well->awake ? "Well" : "Well" DOT "asleep");
    append_name(out, "\n", BPT_TARGET_WELL, id);
    append_mass(out, capture, DOT, well->mass);
    if (well->eddington >= 0.005F)
        text_append_percent(out, DOT "feeding at ", well->eddington, " of its Eddington rate");
}

static bpt_status describe_whole_galaxy(text_buffer *out, const capture *capture, uint32_t id)
{
    for (uint32_t i = 0; i < capture->galaxy_count; i++) {
        const bpt_galaxy *galaxy = &capture->at.galaxies[i];
        if (galaxy->well != id) continue;
        char line[BPT_TEXT_SIZE];
        TRY(bpt_galaxy_text(galaxy, capture->scale.star_mult, line));
        text_append(out, line);
        append_name(out, "\n", BPT_TARGET_GALAXY, id);
        if (galaxy->mergers)
            text_append_count(out, DOT, galaxy->mergers,
                              galaxy->mergers > 1 ? " mergers" : " merger");
        return BPT_OK;
    }
    text_append(out, "Galaxy" DOT "its well has gone home to the vacuum");
    append_name(out, "\n", BPT_TARGET_GALAXY, id);
    return BPT_OK;
}

static bpt_status describe_star(text_buffer *out, const scenery *scenery, const bpt_target *target)
{
    bpt_star star;
    char address[BPT_VALUE_TEXT_SIZE];
    TRY(lookup_star(scenery->galaxies, &scenery->moment, target->id, target->star, &star));
    text_append(out, "Star" DOT);
    text_append(out, KINDS[star.kind]);
    append_figure(out, "\n", star.mass, " Suns");
    if (star.luminosity > 0) {
        text_append_count(out, DOT, star.temperature, " K");
        append_figure(out, DOT, star.luminosity, " times the Sun's light");
    }
    append_figure(out, "\n", star.age_gyr, " Gyr old");
    if (star.kind >= BPT_KIND_WHITE_DWARF)
        append_figure(out, DOT "what is left of a star of ", star.birth_mass, " Suns");
    else if (star.kind != BPT_KIND_BROWN_DWARF)
        append_figure(out, ", of ", star.lifetime_gyr, "");
    append_figure(out, DOT "metals ", star.metals / SOLAR_METALS, " times the Sun's");
    snprintf(address, sizeof address, "\nstar %" PRIu64, star.address);
    text_append(out, address);
    append_name(out, " of ", BPT_TARGET_GALAXY, star.galaxy);
    return BPT_OK;
}

/* ---- Fates ---- */

static void describe_merger(text_buffer *out, const scenery *scenery, const sighting *found)
{
    const bpt_target *was = &found->named;
    if (was->kind == BPT_TARGET_STAR)
        append_name(out, "\nThe star is lost among these: its ", BPT_TARGET_GALAXY, was->id);
    else
        append_name(out, "\nWhat was ", was->kind, was->id);
    text_append(out, " has merged into it");
    if (was->kind == BPT_TARGET_BODY) return;
    const galaxy_catalog *catalog = &scenery->galaxies->catalog;
    const galaxy *record = catalog_record(catalog, catalog_find(catalog, was->id));
    text_append_count(out, ", at tick ", record->end.tick, "");
}

static const char *why_absent(const scenery *scenery, const bpt_target *target)
{
    const capture *capture = scenery->moment.capture;
    const bool decayed = scenery->moment.epoch >= BPT_EPOCH_DECAYING;
    if (scenery->moment.epoch < BPT_EPOCH_EXPANDING)
        return "There is no matter before the Physical Nova";
    if (target->kind == BPT_TARGET_BODY && target->id - capture->first_body < capture->members)
        return decayed ? "It has gone to the vacuum in the decay" : "It has been removed";
    if (target->kind == BPT_TARGET_BODY) return "It has not been made";
    if (decayed) return "It is gone with the decay";
    return target->kind == BPT_TARGET_STAR ? "It has not been born" : "It has not formed";
}

static void describe_absence(text_buffer *out, const scenery *scenery, const bpt_target *target)
{
    if (target->id == BPT_NO_ID)
        text_append(out, TARGET_NOUNS[target->kind]);
    else if (target->kind == BPT_TARGET_STAR)
        append_name(out, "a star of ", BPT_TARGET_GALAXY, target->id);
    else
        append_name(out, "", target->kind, target->id);
    out->text[0] += 'A' - 'a';
    const uint32_t end = target->kind == BPT_TARGET_BODY
                             ? body_whereabouts(scenery->moment.capture, target->id)
                             : VACANT;
    if (end != VACANT) {
        append_name(out, "\nIt has been swallowed by ", BPT_TARGET_WELL,
                    scenery->galaxies->catalog.first_id + (end - SWALLOWED_BY));
        return;
    }
    text_append(out, "\n");
    text_append(out, why_absent(scenery, target));
}

bpt_status bpt_scene_describe(const bpt_scene *scene, const bpt_view *view,
                              const bpt_target *target, char text[BPT_TEXT_SIZE])
{
    EXACT_FLOATS;
    scenery scenery;
    sighting found;
    REQUIRE(text);
    TRY(scenery_of(scene, view, &scenery));
    TRY(target_check(target));
    text_buffer out = text_begin(text);
    if (target->kind == BPT_TARGET_NONE) return BPT_OK;
    if (target_find(&scenery, target, &found) != BPT_OK) {
        describe_absence(&out, &scenery, target);
        return BPT_OK;
    }
    const capture *capture = scenery.moment.capture;
    switch (found.now.kind) {
    case BPT_TARGET_BODY: describe_body(&out, capture, found.now.id); break;
    case BPT_TARGET_WELL: describe_well(&out, capture, found.now.id); break;
    case BPT_TARGET_GALAXY: TRY(describe_whole_galaxy(&out, capture, found.now.id)); break;
    case BPT_TARGET_STAR: TRY(describe_star(&out, &scenery, &found.now)); break;
    default: describe_place(&out, &found);
    }
    if (sighting_has_merged(&found)) describe_merger(&out, &scenery, &found);
    return BPT_OK;
}
