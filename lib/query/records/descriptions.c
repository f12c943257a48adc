/* Written by `make generate` from the public headers. Do not edit. */
/* clang-format off */
#include "query/records/descriptions.h"

#include <bpt/base.h>
#include <bpt/config.h>
#include <bpt/universe.h>
#include <bpt/background.h>
#include <bpt/commands.h>
#include <bpt/contents.h>
#include <bpt/diagnostics.h>
#include <bpt/files.h>
#include <bpt/galaxies.h>
#include <bpt/json.h>
#include <bpt/laws.h>
#include <bpt/painting.h>
#include <bpt/stats.h>
#include <bpt/scene_frame.h>
#include <bpt/scene_pace.h>
#include <bpt/player.h>
#include <bpt/records.h>
#include <bpt/render.h>
#include <bpt/scene_text.h>
#include <bpt/scene_pick.h>
#include <bpt/camera.h>
#include <bpt/scene_galaxies.h>
#include <bpt/scene_skin.h>
#include <bpt/snapshot.h>
#include <bpt/task.h>
#include <bpt/workers.h>

static const char *const PARAMETER_TYPE_NAMES[] = {"seed", "integer", "real", "switch", "choice"};
static const char *const COMMAND_KIND_NAMES[] = {"push", "supernova", "add_gas", "add_body", "add_well"};
static const char *const KIND_NAMES[] = {"O", "B", "A", "F", "G", "K", "M", "brown_dwarf", "giant", "supergiant", "white_dwarf", "neutron_star", "stellar_well"};
static const char *const GALAXY_LABEL_NAMES[] = {"quiet", "seyfert", "quasar", "feeding"};
static const char *const MORPHOLOGY_NAMES[] = {"spiral", "barred", "irregular", "lenticular", "elliptical"};
static const char *const EVENT_KIND_NAMES[] = {"milestone", "merger", "stars_born", "supernova", "planetary_nebula", "well_woke", "well_merger", "swallowed", "galaxy_merger", "body_added", "well_added", "gas_added"};
static const char *const PAINTING_FORMAT_NAMES[] = {"png", "jpeg"};
static const char *const EPOCH_NAMES[] = {"filling", "roaming", "expanding", "returning", "returned", "decaying", "dissipated"};
static const char *const PHASE_NAMES[] = {"nova", "sort", "mergers", "move", "solve", "stars", "wells", "feedback", "galaxies"};
static const char *const SHAPE_NAMES[] = {"haze", "star", "glow", "shell", "ring", "disk", "spark", "well"};
static const char *const POINT_KIND_NAMES[] = {"O", "B", "A", "F", "G", "K", "M", "brown_dwarf", "giant", "supergiant", "white_dwarf", "neutron_star", "stellar_well", "gas", "well", "proto_well", "data", "galaxy", "jet", "stream", "nebula", "field_star"};
static const char *const ROLE_NAMES[] = {"merger", "supernova", "planetary_nebula", "disk", "pulsecore", "bang_flash", "bang_ring", "spark"};
static const char *const COLOUR_BY_NAMES[] = {"lineage", "kind"};
static const char *const PACE_NAMES[] = {"paced", "fixed", "flat_out"};
static const char *const MILESTONE_NAMES[] = {"data_nova", "physical_nova", "spacetime", "final_well", "returned", "dissipated"};
static const char *const CUE_KIND_NAMES[] = {"nova", "ending", "supernova", "galaxy_merger", "quasar"};
static const char *const FIELD_TYPE_NAMES[] = {"u8", "i32", "u32", "i64", "u64", "f32", "f64", "char", "pointer", "record"};
static const char *const TARGET_KIND_NAMES[] = {"none", "place", "body", "well", "galaxy", "star"};
static const char *const FATE_NAMES[] = {"present", "merged", "absent"};

static const bpt_field HOST_FIELDS[] = {
    {"threads", "", "Threads to work on, the caller's included; 0 is one a usable core.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_host, threads), 0},
    {"max_lanes", "", "The widest vectors to use, in floats: 4, 8 or 16. 0 is the widest that the processor has.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_host, max_lanes), 0},
    {"user", "", "Passed to the three functions below.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_host, user), 0},
    {"allocate", "", "Returns `bytes` at any alignment, or NULL. Set both or neither; the default is malloc.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_host, allocate), 0},
    {"release", "", "Frees what `allocate` returned.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_host, release), 0},
    {"parallel_for", "", "Calls job(context, i) for each i below `count`, on any threads and in any order, and returns when all are done. Jobs never wait for each other, and `count` is at most `threads`. NULL selects the library's own pool.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_host, parallel_for), 0},
};
static const record_description HOST_RECORD = {
    {"host", "What a host lends the library. None of it affects any result. Start from bpt_host_default(). Every call that takes one copies it, and accepts NULL.", sizeof(bpt_host), COUNT_OF(HOST_FIELDS)}, HOST_FIELDS};

static const bpt_field PARAMETER_FIELDS[] = {
    {"name", "", "As bpt_config_set() takes it.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_parameter, name), 0},
    {"unit", "", "Empty for a pure number.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_parameter, unit), 0},
    {"help", "", "One line.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_parameter, help), 0},
    {"default_text", "", "\"auto\" where the default follows from other parameters.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_parameter, default_text), 0},
    {"choices", "", "Separated by '|'; empty unless the type is a choice.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_parameter, choices), 0},
    {"minimum", "", "The ends of its range.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_parameter, minimum), 0},
    {"maximum", "", "The ends of its range.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_parameter, maximum), 0},
    {"type", "", "A bpt_parameter_type.", PARAMETER_TYPE_NAMES, 5, BPT_FIELD_U32, offsetof(bpt_parameter, type), 0},
};
static const record_description PARAMETER_RECORD = {
    {"parameter", "One row of the parameter table.", sizeof(bpt_parameter), COUNT_OF(PARAMETER_FIELDS)}, PARAMETER_FIELDS};

static const bpt_field COMMAND_FIELDS[] = {
    {"tick", "ticks", "From the Physical Nova's up to, but not, the final well's.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_command, tick), 0},
    {"kind", "", "A bpt_command_kind.", COMMAND_KIND_NAMES, 5, BPT_FIELD_U32, offsetof(bpt_command, kind), 0},
    {"ring", "turns", "Where it acts, round the ring and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, ring), 0},
    {"tube", "turns", "Where it acts, round the ring and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, tube), 0},
    {"v_ring", "cells/flip", "A velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, v_ring), 0},
    {"v_tube", "cells/flip", "A velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, v_tube), 0},
    {"mass", "cell masses", "What it adds.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, mass), 0},
    {"radius", "cells", "How far it reaches, in true distance.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, radius), 0},
    {"speed", "cells/flip", "Away from the place; negative pulls inward.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_command, speed), 0},
    {"metals", "", "The share of the gas, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_command, metals), 0},
    {"red", "", "Lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_command, red), 0},
    {"green", "", "Lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_command, green), 0},
    {"blue", "", "Lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_command, blue), 0},
    {"count", "", "How many supernovae.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_command, count), 0},
    {"tag", "", "The host's own, such as a player's number. It is kept in the log.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_command, tag), 0},
};
static const record_description COMMAND_RECORD = {
    {"command", "One thing done to a universe. Start from zeros.", sizeof(bpt_command), COUNT_OF(COMMAND_FIELDS)}, COMMAND_FIELDS};

static const bpt_field BODY_FIELDS[] = {
    {"id", "", "Names this body until it merges, and is never used again.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_body, id), 0},
    {"flags", "", "BPT_BODY_HOT and BPT_BODY_PLANET, as bits.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_body, flags), 0},
    {"ring", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_body, ring), 0},
    {"tube", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_body, tube), 0},
    {"v_ring", "cells/flip", "Its comoving velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_body, v_ring), 0},
    {"v_tube", "cells/flip", "Its comoving velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_body, v_tube), 0},
    {"mass", "cell masses", "Gas, stars and remnants.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_body, mass), 0},
    {"gas", "cell masses", "The part of its mass that is gas.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_body, gas), 0},
    {"metals", "", "The share of its gas that is metals.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_body, metals), 0},
    {"spin", "cell masses cells^2/flip", "The angular momentum left by its mergers.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_body, spin), 0},
    {"red", "", "Its lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_body, red), 0},
    {"green", "", "Its lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_body, green), 0},
    {"blue", "", "Its lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_body, blue), 0},
    {"cloud", "", "row * cloud_side + column, as of the last sort: two flips ago at most.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_body, cloud), 0},
    {"galaxy", "", "The id of its galaxy, or BPT_NO_ID if it is in none.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_body, galaxy), 0},
};
static const record_description BODY_RECORD = {
    {"body", "A lump of gas, with the stars that have formed in it.", sizeof(bpt_body), COUNT_OF(BODY_FIELDS)}, BODY_FIELDS};

static const bpt_field LOT_FIELDS[] = {
    {"body", "", "The id of the body that holds it.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_lot, body), 0},
    {"count", "drawn stars", "How many stars it has.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_lot, count), 0},
    {"kind", "", "A bpt_kind.", KIND_NAMES, 13, BPT_FIELD_U32, offsetof(bpt_lot, kind), 0},
    {"born_tick", "ticks", "When they were born.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_lot, born_tick), 0},
    {"mass", "Suns", "The mass of each star now.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_lot, mass), 0},
    {"birth_mass", "Suns", "The mass of each star at birth.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_lot, birth_mass), 0},
    {"temperature", "K", "At the surface.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_lot, temperature), 0},
    {"luminosity", "solar luminosities", "The light of each star.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_lot, luminosity), 0},
    {"metals", "", "The share of metals in the gas that they formed from.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_lot, metals), 0},
    {"metal_free", "", "1 if they formed from gas without metals.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_lot, metal_free), 0},
    {"id", "", "Names this lot for good. Lots are numbered apart from bodies.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_lot, id), 0},
};
static const record_description LOT_RECORD = {
    {"lot", "Stars of one mass, born together in one body.", sizeof(bpt_lot), COUNT_OF(LOT_FIELDS)}, LOT_FIELDS};

static const bpt_field WELL_FIELDS[] = {
    {"id", "", "Wells are numbered apart from bodies.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_well, id), 0},
    {"awake", "", "1 for a woken well, 0 for a site that sleeps.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_well, awake), 0},
    {"ring", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, ring), 0},
    {"tube", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, tube), 0},
    {"v_ring", "cells/flip", "Its comoving velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, v_ring), 0},
    {"v_tube", "cells/flip", "Its comoving velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, v_tube), 0},
    {"mass", "cell masses", "Without its store.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, mass), 0},
    {"store", "cell masses", "Gas set aside, not yet eaten.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, store), 0},
    {"eddington", "", "Its feeding over its Eddington rate, 0 to 1.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_well, eddington), 0},
};
static const record_description WELL_RECORD = {
    {"well", "A massive black hole, or the site where one will wake.", sizeof(bpt_well), COUNT_OF(WELL_FIELDS)}, WELL_FIELDS};

static const bpt_field GALAXY_FIELDS[] = {
    {"well", "", "Its id, which is its central well's.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy, well), 0},
    {"cloud", "", "The cloud that holds the well.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy, cloud), 0},
    {"bodies", "", "How many members it has.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy, bodies), 0},
    {"label", "", "A bpt_galaxy_label.", GALAXY_LABEL_NAMES, 4, BPT_FIELD_U32, offsetof(bpt_galaxy, label), 0},
    {"ring", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, ring), 0},
    {"tube", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, tube), 0},
    {"stars", "drawn stars", "Those that shine in its members.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_galaxy, stars), 0},
    {"star_mass", "cell masses", "Its members' stars and remnants.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, star_mass), 0},
    {"gas", "cell masses", "Its members' gas.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, gas), 0},
    {"formation_rate", "drawn Suns/Gyr", "Its star formation over about half a Gyr.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, formation_rate), 0},
    {"well_mass", "cell masses", "The central well's mass.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, well_mass), 0},
    {"eddington", "", "The well's feeding over its Eddington rate.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, eddington), 0},
    {"v_ring", "cells/flip", "Its comoving velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, v_ring), 0},
    {"v_tube", "cells/flip", "Its comoving velocity along the ring, and the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, v_tube), 0},
    {"suns_formed", "drawn Suns", "All the stars of its history, at their birth mass.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, suns_formed), 0},
    {"radius", "cells", "It holds half of the stars that shine.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, radius), 0},
    {"bulge_share", "", "The share of its history's stars that are in the bulge.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, bulge_share), 0},
    {"metals", "", "The mean share of metals in its history's stars.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, metals), 0},
    {"spin", "", "1 if it turns from the ring's direction toward the tube's, else -1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, spin), 0},
    {"red", "", "Its lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, red), 0},
    {"green", "", "Its lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, green), 0},
    {"blue", "", "Its lineage colour in sRGB, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, blue), 0},
    {"morphology", "", "A bpt_morphology.", MORPHOLOGY_NAMES, 5, BPT_FIELD_U32, offsetof(bpt_galaxy, morphology), 0},
    {"founded_tick", "ticks", "When its well woke.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy, founded_tick), 0},
    {"mergers", "", "How many galaxies it has taken in itself.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy, mergers), 0},
    {"gas_suns", "drawn Suns", "Its gas again, on the scale of its stars.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, gas_suns), 0},
    {"well_suns", "drawn Suns", "The central well's mass again.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy, well_suns), 0},
    {"quasar_tick", "ticks", "When it begins to light, if newly a quasar; else 0.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy, quasar_tick), 0},
    {"shown_eddington", "", "Its `eddington` as a scene shows it: delayed, and eased.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy, shown_eddington), 0},
};
static const record_description GALAXY_RECORD = {
    {"galaxy", "A woken well and the bodies round it. See galaxies.h.", sizeof(bpt_galaxy), COUNT_OF(GALAXY_FIELDS)}, GALAXY_FIELDS};

static const bpt_field EVENT_FIELDS[] = {
    {"tick", "ticks", "When it happened.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_event, tick), 0},
    {"kind", "", "A bpt_event_kind.", EVENT_KIND_NAMES, 12, BPT_FIELD_U32, offsetof(bpt_event, kind), 0},
    {"id", "", "What it happened to, and with: see bpt_event_kind.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_event, id), 0},
    {"other", "", "What it happened to, and with: see bpt_event_kind.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_event, other), 0},
    {"ring", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_event, ring), 0},
    {"tube", "turns", "Its place round the ring, and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_event, tube), 0},
    {"mass", "", "In Suns for stars, and in cell masses for the rest.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_event, mass), 0},
    {"count", "drawn stars", "How many it happened to.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_event, count), 0},
    {"tag", "", "That of the command which caused it, or 0.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_event, tag), 0},
};
static const record_description EVENT_RECORD = {
    {"event", "Something that happened during a step.", sizeof(bpt_event), COUNT_OF(EVENT_FIELDS)}, EVENT_FIELDS};

static const bpt_field ENERGY_FIELDS[] = {
    {"kinetic", "cell masses cells^2/flip^2", "The sum of m (a v)^2 / 2.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_energy, kinetic), 0},
    {"potential", "cell masses cells^2/flip^2", "Half the sum of m times the potential, each body's own included.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_energy, potential), 0},
};
static const record_description ENERGY_RECORD = {
    {"energy", "The energy of peculiar motion. Under gravity alone, and without expansion, its sum is kept.", sizeof(bpt_energy), COUNT_OF(ENERGY_FIELDS)}, ENERGY_FIELDS};

static const bpt_field MOMENTUM_FIELDS[] = {
    {"ring", "cell masses cells/flip", "The sum of m a^2 v, along each side.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_momentum, ring), 0},
    {"tube", "cell masses cells/flip", "The sum of m a^2 v, along each side.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_momentum, tube), 0},
};
static const record_description MOMENTUM_RECORD = {
    {"momentum", "The total momentum.", sizeof(bpt_momentum), COUNT_OF(MOMENTUM_FIELDS)}, MOMENTUM_FIELDS};

static const bpt_field POWER_BIN_FIELDS[] = {
    {"k", "radians/cell", "Their mean wavenumber.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_power_bin, k), 0},
    {"power", "cells^2", "Their mean power. Bodies laid at random give area / bodies.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_power_bin, power), 0},
    {"modes", "", "How many waves there are, counting each with its opposite.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_power_bin, modes), 0},
};
static const record_description POWER_BIN_RECORD = {
    {"power_bin", "The waves of the density contrast whose wavenumber rounds to one multiple of the longest's.", sizeof(bpt_power_bin), COUNT_OF(POWER_BIN_FIELDS)}, POWER_BIN_FIELDS};

static const bpt_field GALAXY_MERGER_FIELDS[] = {
    {"tick", "ticks", "When it happened.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy_merger, tick), 0},
    {"id", "", "The galaxy that ended.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy_merger, id), 0},
    {"into", "", "The galaxy that took it in.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_galaxy_merger, into), 0},
    {"mass_ratio", "", "The stars that the lighter had formed over the heavier's: 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_galaxy_merger, mass_ratio), 0},
};
static const record_description GALAXY_MERGER_RECORD = {
    {"galaxy_merger", "One galaxy going into another. Together these make the merger tree.", sizeof(bpt_galaxy_merger), COUNT_OF(GALAXY_MERGER_FIELDS)}, GALAXY_MERGER_FIELDS};

static const bpt_field GALAXY_HISTORY_ROW_FIELDS[] = {
    {"from_gyr", "Gyr", "The universe's age as the span begins, and as it ends.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy_history_row, from_gyr), 0},
    {"to_gyr", "Gyr", "The universe's age as the span begins, and as it ends.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy_history_row, to_gyr), 0},
    {"suns_formed", "drawn Suns", "Those that the galaxy formed itself.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy_history_row, suns_formed), 0},
    {"suns_accreted", "drawn Suns", "Those that mergers have brought it since.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy_history_row, suns_accreted), 0},
    {"metals", "", "The share of metals in those that it formed itself.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_galaxy_history_row, metals), 0},
};
static const record_description GALAXY_HISTORY_ROW_RECORD = {
    {"galaxy_history_row", "The stars of a galaxy that were born in one span of the life.", sizeof(bpt_galaxy_history_row), COUNT_OF(GALAXY_HISTORY_ROW_FIELDS)}, GALAXY_HISTORY_ROW_FIELDS};

static const bpt_field PAINTING_FIELDS[] = {
    {"format", "", "A bpt_painting_format.", PAINTING_FORMAT_NAMES, 2, BPT_FIELD_U32, offsetof(bpt_painting, format), 0},
    {"width", "pixels", "Once it is upright.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_painting, width), 0},
    {"height", "pixels", "Once it is upright.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_painting, height), 0},
    {"orientation", "", "EXIF's, 1 to 8. From 5 up, the stored rows are columns.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_painting, orientation), 0},
    {"keyed", "", "1 if pixels of the key's colour are clear.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_painting, keyed), 0},
    {"colour_key", "", "That colour's red, green and blue, as decoded.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_painting, colour_key), 3},
    {"gamma", "", "The power that brings a value from 0 to 1 to sRGB; usually 1.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_painting, gamma), 0},
};
static const record_description PAINTING_RECORD = {
    {"painting", "What a painting's file says of its pixels.", sizeof(bpt_painting), COUNT_OF(PAINTING_FIELDS)}, PAINTING_FIELDS};

static const bpt_field SCALE_FIELDS[] = {
    {"side", "cells", "Along each side of the field.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_scale, side), 0},
    {"cloud_side", "", "Clouds along each side of the field.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_scale, cloud_side), 0},
    {"life_ticks", "ticks", "From the Physical Nova to the final well.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_scale, life_ticks), 0},
    {"ring_radius", "cells", "R, from the axis to the middle of the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, ring_radius), 0},
    {"tube_radius", "cells", "t, the tube's radius.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, tube_radius), 0},
    {"eccentricity", "", "t/R on the torus, 0 on the flat skin.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, eccentricity), 0},
    {"gravity", "cells^2/(cell masses flip^2)", "G, in two dimensions.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, gravity), 0},
    {"light_speed", "cells/flip", "The limit on every speed.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, light_speed), 0},
    {"gyr_per_tick", "Gyr", "The age that one tick of the life adds.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, gyr_per_tick), 0},
    {"true_stars", "true stars", "Due at the true level; 0 where none can form.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, true_stars), 0},
    {"drawn_stars", "drawn stars", "Due in the scale model.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, drawn_stars), 0},
    {"star_mult", "", "True stars for each drawn one.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, star_mult), 0},
    {"cells_per_sun", "cell masses", "The gas that makes one drawn Sun.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_scale, cells_per_sun), 0},
};
static const record_description SCALE_RECORD = {
    {"scale", "What a config fixes for the whole run.", sizeof(bpt_scale), COUNT_OF(SCALE_FIELDS)}, SCALE_FIELDS};

static const bpt_field STATS_FIELDS[] = {
    {"tick", "ticks", "Since the Null Nova.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, tick), 0},
    {"epoch", "", "A bpt_epoch.", EPOCH_NAMES, 7, BPT_FIELD_U32, offsetof(bpt_stats, epoch), 0},
    {"bodies", "", "How many bodies there are.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, bodies), 0},
    {"lots", "", "How many lots of stars there are.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, lots), 0},
    {"wells", "", "Woken wells.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, wells), 0},
    {"well_sites", "", "Sites that still sleep; proto wells before the Physical Nova.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, well_sites), 0},
    {"wells_feeding", "", "Wells above 0.01 of their Eddington rate.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, wells_feeding), 0},
    {"first_star_tick", "ticks", "0 until a star is born.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, first_star_tick), 0},
    {"peak_tick", "ticks", "The middle of the tenth of the life with most stars born.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_stats, peak_tick), 0},
    {"stars_born", "drawn stars", "Born so far.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, stars_born), 0},
    {"metal_free_stars_born", "drawn stars", "Of those, from gas without metals.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, metal_free_stars_born), 0},
    {"stars_shining", "drawn stars", "On the main sequence, or giants.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, stars_shining), 0},
    {"kinds", "drawn stars", "How many there are now, by bpt_kind.", KIND_NAMES, 13, BPT_FIELD_U64, offsetof(bpt_stats, kinds), 13},
    {"supernovae", "drawn stars", "Exploded so far.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, supernovae), 0},
    {"planetary_nebulae", "drawn stars", "Shed as nebulae so far.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, planetary_nebulae), 0},
    {"mergers", "", "Of bodies, so far.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, mergers), 0},
    {"well_mergers", "", "Of wells, so far.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_stats, well_mergers), 0},
    {"true_stars_born", "true stars", "Born so far.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, true_stars_born), 0},
    {"true_stars_shining", "true stars", "On the main sequence, or giants.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, true_stars_shining), 0},
    {"suns_formed", "drawn Suns", "The mass of all stars born.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, suns_formed), 0},
    {"metal_free_suns_formed", "drawn Suns", "Of that, from gas without metals.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, metal_free_suns_formed), 0},
    {"epoch_progress", "", "How much of the epoch has passed, 0 to 1.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, epoch_progress), 0},
    {"age_gyr", "Gyr", "Since the Physical Nova.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, age_gyr), 0},
    {"scale_factor", "", "a: `pin_head` up to the Physical Nova, 1 from the final well.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, scale_factor), 0},
    {"vacuum_share", "", "The vacuum's share of the density.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, vacuum_share), 0},
    {"fade", "", "0 until the last stage of the decay, 1 when dissipated.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, fade), 0},
    {"heaviest_well", "cell masses", "The mass of the heaviest woken well.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_stats, heaviest_well), 0},
};
static const record_description STATS_RECORD = {
    {"stats", "The universe at one tick. Stars are drawn stars; multiply by `star_mult` for true ones.", sizeof(bpt_stats), COUNT_OF(STATS_FIELDS)}, STATS_FIELDS};

static const bpt_field LEDGER_FIELDS[] = {
    {"initial", "cell masses", "At the Physical Nova, or when last replaced.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, initial), 0},
    {"added", "cell masses", "By commands and edits, less what edits removed.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, added), 0},
    {"gas", "cell masses", "In the bodies' gas.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, gas), 0},
    {"stars", "cell masses", "In living stars and brown dwarfs.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, stars), 0},
    {"remnants", "cell masses", "White dwarfs, neutron stars and stellar wells.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, remnants), 0},
    {"wells", "cell masses", "In wells, with the gas that they have set aside.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, wells), 0},
    {"radiated", "cell masses", "Lost as light.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, radiated), 0},
    {"vacuum", "cell masses", "Returned to the vacuum in the decay.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ledger, vacuum), 0},
};
static const record_description LEDGER_RECORD = {
    {"ledger", "Where the mass is, counted afresh from every body, lot and well. The last six add up to `initial + added`.", sizeof(bpt_ledger), COUNT_OF(LEDGER_FIELDS)}, LEDGER_FIELDS};

static const bpt_field HISTORY_ROW_FIELDS[] = {
    {"tick", "ticks", "Since the Null Nova.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_history_row, tick), 0},
    {"bodies", "", "How many bodies there were.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_history_row, bodies), 0},
    {"wells", "", "Woken wells.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_history_row, wells), 0},
    {"wells_feeding", "", "Wells above 0.01 of their Eddington rate.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_history_row, wells_feeding), 0},
    {"stars_born", "drawn stars", "Born in this tick.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_history_row, stars_born), 0},
    {"supernovae", "drawn stars", "Exploded in this tick.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_history_row, supernovae), 0},
    {"suns_formed", "drawn Suns", "The mass of the stars born.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_history_row, suns_formed), 0},
    {"metal_free_suns_formed", "drawn Suns", "Of that, from gas without metals.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_history_row, metal_free_suns_formed), 0},
    {"age_gyr", "Gyr", "Since the Physical Nova.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_history_row, age_gyr), 0},
    {"scale_factor", "", "a, which reaches 1 at the final well.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_history_row, scale_factor), 0},
};
static const record_description HISTORY_ROW_RECORD = {
    {"history_row", "What happened in one tick of the life, and what stood at its end.", sizeof(bpt_history_row), COUNT_OF(HISTORY_ROW_FIELDS)}, HISTORY_ROW_FIELDS};

static const bpt_field TIMINGS_FIELDS[] = {
    {"ticks", "ticks", "How many were timed.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_timings, ticks), 0},
    {"phase_seconds", "s", "The time spent, by bpt_phase.", PHASE_NAMES, 9, BPT_FIELD_F64, offsetof(bpt_timings, phase_seconds), 16},
    {"epoch_seconds", "s", "The same time, by bpt_epoch.", EPOCH_NAMES, 7, BPT_FIELD_F64, offsetof(bpt_timings, epoch_seconds), 7},
};
static const record_description TIMINGS_RECORD = {
    {"timings", "Wall-clock time spent stepping this handle. It is no part of the state.", sizeof(bpt_timings), COUNT_OF(TIMINGS_FIELDS)}, TIMINGS_FIELDS};

static const bpt_field POINT_FIELDS[] = {
    {"x", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, x), 0},
    {"y", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, y), 0},
    {"z", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, z), 0},
    {"size", "scene units", "The square's side.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, size), 0},
    {"red", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, red), 0},
    {"green", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, green), 0},
    {"blue", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point, blue), 0},
    {"shape", "", "A bpt_shape.", SHAPE_NAMES, 8, BPT_FIELD_U32, offsetof(bpt_point, shape), 0},
};
static const record_description POINT_RECORD = {
    {"point", "A square that faces the camera and adds colour * tile. Fixed layout: 32 bytes. Draw one that is under about 3 pixels wide at that width, dimmed by the ratio of the areas.", sizeof(bpt_point), COUNT_OF(POINT_FIELDS)}, POINT_FIELDS};

static const bpt_field POINT_SOURCE_FIELDS[] = {
    {"id", "", "Its body's, well's or galaxy's; BPT_NO_ID for data and for pooled gas.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_point_source, id), 0},
    {"index", "", "Its number among the points of its lot, or of the data.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_point_source, index), 0},
    {"kind", "", "A bpt_kind, or one of the BPT_POINT_ values.", POINT_KIND_NAMES, 22, BPT_FIELD_U32, offsetof(bpt_point_source, kind), 0},
    {"luminosity", "solar luminosities", "Of one such star; 0 for the rest.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_point_source, luminosity), 0},
    {"star", "", "A resolved star's address within the galaxy `id`; 0 for any other point.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_point_source, star), 0},
    {"lot", "", "The id of the lot of a body's star; BPT_NO_ID for any other point.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_point_source, lot), 0},
};
static const record_description POINT_SOURCE_RECORD = {
    {"point_source", "Where the point with the same index comes from.", sizeof(bpt_point_source), COUNT_OF(POINT_SOURCE_FIELDS)}, POINT_SOURCE_FIELDS};

static const bpt_field SPRITE_FIELDS[] = {
    {"x", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, x), 0},
    {"y", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, y), 0},
    {"z", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, z), 0},
    {"size", "scene units", "The square's side.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, size), 0},
    {"red", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, red), 0},
    {"green", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, green), 0},
    {"blue", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, blue), 0},
    {"shape", "", "A bpt_shape.", SHAPE_NAMES, 8, BPT_FIELD_U32, offsetof(bpt_sprite, shape), 0},
    {"across", "", "The tile's x, as a unit vector; zero if the sprite faces the camera.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, across), 3},
    {"role", "", "A bpt_role. Drawing does not need it.", ROLE_NAMES, 8, BPT_FIELD_U32, offsetof(bpt_sprite, role), 0},
    {"along", "", "The tile's y, likewise.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_sprite, along), 3},
    {"id", "", "A disk's body; otherwise BPT_NO_ID.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_sprite, id), 0},
};
static const record_description SPRITE_RECORD = {
    {"sprite", "A point that may lie in a plane of its own. Fixed layout: 64 bytes, of which the first 32 are a bpt_point. Its corners are centre + (+-across +-along) * size / 2, and both faces are drawn.", sizeof(bpt_sprite), COUNT_OF(SPRITE_FIELDS)}, SPRITE_FIELDS};

static const bpt_field LINE_VERTEX_FIELDS[] = {
    {"x", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_line_vertex, x), 0},
    {"y", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_line_vertex, y), 0},
    {"z", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_line_vertex, z), 0},
    {"red", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_line_vertex, red), 0},
    {"green", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_line_vertex, green), 0},
    {"blue", "", "The light that it adds, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_line_vertex, blue), 0},
};
static const record_description LINE_VERTEX_RECORD = {
    {"line_vertex", "Each pair makes one line, a pixel wide in a picture about 1,000 high, that adds its colour. Fixed layout: 24 bytes.", sizeof(bpt_line_vertex), COUNT_OF(LINE_VERTEX_FIELDS)}, LINE_VERTEX_FIELDS};

static const bpt_field VIEW_FIELDS[] = {
    {"colour_by", "", "A bpt_colour_by; lineage by default.", COLOUR_BY_NAMES, 2, BPT_FIELD_U32, offsetof(bpt_view, colour_by), 0},
    {"glide", "ticks", "How far toward the next tick, 0 to 1.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, glide), 0},
    {"seconds", "s", "Drawn time, for what blinks, turns and breathes.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, seconds), 0},
    {"nova_seconds", "s", "Drawn time since the Data Nova or, later, the Physical Nova. Negative, the default, takes it from the tick as if the run were paced (scene_pace.h).", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, nova_seconds), 0},
    {"point_budget", "", "30,000: a hard cap on the points of stars, gas and galaxies.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, point_budget), 0},
    {"max_body_points", "", "4,000: the most points for one lot of a body's stars.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, max_body_points), 0},
    {"max_flashes", "", "128: the most sprites for flashes.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, max_flashes), 0},
    {"max_disks", "", "160: the most sprites for disks.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, max_disks), 0},
    {"comoving", "", "Nonzero shows the universe at full size from the bang on, however young it is.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, comoving), 0},
    {"host_draws_galaxies", "", "Nonzero leaves a galaxy's stars to the host: its bodies keep only their gas, white dwarfs and neutron stars.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, host_draws_galaxies), 0},
    {"max_brightness_gain", "", "1.3: the limit on the gain for standing for many stars.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, max_brightness_gain), 0},
    {"max_size_gain", "", "1.25: the limit on the gain in size, likewise.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, max_size_gain), 0},
    {"pulsar_share", "", "0.2 of the neutron stars blink.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, pulsar_share), 0},
    {"eye", "scene units", "Where the camera is.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, eye), 3},
    {"forward", "", "The way that it looks, at any length but 0.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, forward), 3},
    {"up", "", "Toward the top of the picture; not parallel to `forward`.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, up), 3},
    {"fov_y", "radians", "From the bottom of the picture to the top.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, fov_y), 0},
    {"focus", "scene units", "The distance to what is looked at.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_view, focus), 0},
    {"width", "pixels", "The picture's size.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, width), 0},
    {"height", "pixels", "The picture's size.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_view, height), 0},
};
static const record_description VIEW_RECORD = {
    {"view", "With the captured tick, this decides a frame to the bit. Start from bpt_view_default().", sizeof(bpt_view), COUNT_OF(VIEW_FIELDS)}, VIEW_FIELDS};

static const bpt_field COUNTS_FIELDS[] = {
    {"points", "", "How many of these.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_counts, points), 0},
    {"sprites", "", "How many of these.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_counts, sprites), 0},
    {"line_vertices", "", "How many of these.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_counts, line_vertices), 0},
};
static const record_description COUNTS_RECORD = {
    {"counts", "Numbers of items, one for each buffer. Fixed layout.", sizeof(bpt_counts), COUNT_OF(COUNTS_FIELDS)}, COUNTS_FIELDS};

static const bpt_field BUFFERS_FIELDS[] = {
    {"capacity", "", "The room in each buffer.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_buffers, capacity), 0},
    {"points", "", "Stars, gas, wells and data.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_buffers, points), 0},
    {"sources", "", "As long as `points`, or NULL if not wanted.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_buffers, sources), 0},
    {"sprites", "", "Flashes, disks and the novas.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_buffers, sprites), 0},
    {"line_vertices", "", "Two for each line.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_buffers, line_vertices), 0},
};
static const record_description BUFFERS_RECORD = {
    {"buffers", "The caller's memory. A buffer may be NULL if its capacity is 0.", sizeof(bpt_buffers), COUNT_OF(BUFFERS_FIELDS)}, BUFFERS_FIELDS};

static const bpt_field FRAME_FIELDS[] = {
    {"tick", "ticks", "The captured tick.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_frame, tick), 0},
    {"epoch", "", "A bpt_epoch.", EPOCH_NAMES, 7, BPT_FIELD_U32, offsetof(bpt_frame, epoch), 0},
    {"written", "", "What is in the buffers.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_frame, written), 0},
    {"dropped", "", "What found its buffer full.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_frame, dropped), 0},
    {"skin_revision", "", "The skin's texture needs painting again when this differs.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_frame, skin_revision), 0},
    {"scale", "", "Multiplies the skin's mesh. The buffers have it already.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, scale), 0},
    {"radius", "scene units", "Of the sphere that a camera should frame.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, radius), 0},
    {"skin_gain", "", "The skin's light is texture * skin_gain + skin_rim * (1 - |normal . to_eye|)^3.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, skin_gain), 0},
    {"skin_rim", "", "The light of the skin's limb, linear.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, skin_rim), 3},
    {"skin_opacity", "", "How much the skin hides of what lies behind it, 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, skin_opacity), 0},
    {"radiation_kelvin", "K", "Falls as 1/a; 0 before the Physical Nova.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, radiation_kelvin), 0},
    {"mass_per_point", "cell masses", "The matter over the point budget.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, mass_per_point), 0},
    {"star_mult", "", "True stars for each drawn one.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_frame, star_mult), 0},
    {"origin", "scene units", "The view's eye, or zero without a camera. The buffers are relative to it; draw the skin's mesh at vertex * scale - origin.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_frame, origin), 3},
    {"near_clip", "scene units", "Depths to draw between; 0 without a camera.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_frame, near_clip), 0},
    {"far_clip", "scene units", "Depths to draw between; 0 without a camera.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_frame, far_clip), 0},
};
static const record_description FRAME_RECORD = {
    {"frame", "All of a frame that is not in its buffers.", sizeof(bpt_frame), COUNT_OF(FRAME_FIELDS)}, FRAME_FIELDS};

static const bpt_field RAY_FIELDS[] = {
    {"origin", "scene units", "Where it starts.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ray, origin), 3},
    {"direction", "", "Of any length but 0.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ray, direction), 3},
    {"reach", "cells", "How far from where it lands to look.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_ray, reach), 0},
};
static const record_description RAY_RECORD = {
    {"ray", "A line of sight into the scene.", sizeof(bpt_ray), COUNT_OF(RAY_FIELDS)}, RAY_FIELDS};

static const bpt_field PICK_FIELDS[] = {
    {"body", "", "The nearest body within reach, or BPT_NO_ID.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_pick, body), 0},
    {"well", "", "The nearest woken well within reach, or BPT_NO_ID.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_pick, well), 0},
    {"ring", "turns", "Where the ray lands, round the ring and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pick, ring), 0},
    {"tube", "turns", "Where the ray lands, round the ring and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pick, tube), 0},
    {"position", "scene units", "The same place in the scene.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pick, position), 3},
};
static const record_description PICK_RECORD = {
    {"pick", "What lies where a ray lands.", sizeof(bpt_pick), COUNT_OF(PICK_FIELDS)}, PICK_FIELDS};

static const bpt_field PACER_FIELDS[] = {
    {"pace", "", "A bpt_pace.", PACE_NAMES, 3, BPT_FIELD_U32, offsetof(bpt_pacer, pace), 0},
    {"flips_per_second", "flips/s", "The rate of BPT_PACE_FIXED.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pacer, flips_per_second), 0},
    {"max_ticks", "", "The most ticks that one call asks for, 8 at the start. Time past that is let go, so a slow frame cannot make the next one slower.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_pacer, max_ticks), 0},
    {"last_tick", "", "It asks for no tick past this one: dissipation, at the start.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_pacer, last_tick), 0},
    {"tick", "", "Where the universe stands once it has taken the ticks asked for.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_pacer, tick), 0},
    {"milestone_ticks", "ticks", "The run's timeline, by bpt_milestone.", MILESTONE_NAMES, 6, BPT_FIELD_U32, offsetof(bpt_pacer, milestone_ticks), 6},
    {"glide", "", "As it last set them in a view.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pacer, glide), 0},
    {"seconds", "", "As it last set them in a view.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pacer, seconds), 0},
    {"nova_seconds", "", "As it last set them in a view.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pacer, nova_seconds), 0},
};
static const record_description PACER_RECORD = {
    {"pacer", "The clock of a playing universe.", sizeof(bpt_pacer), COUNT_OF(PACER_FIELDS)}, PACER_FIELDS};

static const bpt_field SPEED_FIELDS[] = {
    {"physics_ms_per_pulse", "ms", "Stepping one Pulse, which is two flips.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, physics_ms_per_pulse), 0},
    {"drawing_ms", "ms", "Drawing one frame.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, drawing_ms), 0},
    {"frames_per_second", "1/s", "Frames drawn.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, frames_per_second), 0},
    {"busy", "", "The share of the time spent on both, 0 to 1.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, busy), 0},
    {"wall_seconds", "s", "The running sum.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, wall_seconds), 0},
    {"physics_seconds", "s", "The running sum.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, physics_seconds), 0},
    {"drawing_seconds", "s", "The running sum.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_speed, drawing_seconds), 0},
    {"ticks", "", "The running count.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_speed, ticks), 0},
    {"frames", "", "The running count.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_speed, frames), 0},
};
static const record_description SPEED_RECORD = {
    {"speed", "How hard the host is working, averaged over two seconds. Start it zeroed.", sizeof(bpt_speed), COUNT_OF(SPEED_FIELDS)}, SPEED_FIELDS};

static const bpt_field PLAYER_OPTIONS_FIELDS[] = {
    {"background", "", "Nonzero, the default, steps ahead on a thread of its own if one can be started, and the picture waits when that falls behind. Otherwise bpt_player_update() does the work, and its result depends on its arguments alone, as a film or a script wants.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_player_options, background), 0},
    {"max_ticks", "ticks", "8: the most that one update plays. Time past that is let go.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_player_options, max_ticks), 0},
    {"max_seek_ticks", "ticks", "32: without a thread, the most that one update steps toward a seek.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_player_options, max_seek_ticks), 0},
    {"keyframe_bytes", "bytes", "The most that keyframes may hold: 3 GiB, or 256 MiB where pointers have 32 bits. They lie 20 ticks apart while they fit. The first is kept whatever its size.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_player_options, keyframe_bytes), 0},
};
static const record_description PLAYER_OPTIONS_RECORD = {
    {"player_options", "What is fixed when a player is made. Start from bpt_player_options_default().", sizeof(bpt_player_options), COUNT_OF(PLAYER_OPTIONS_FIELDS)}, PLAYER_OPTIONS_FIELDS};

static const bpt_field PLAYBACK_FIELDS[] = {
    {"paused", "", "1 if it is paused.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_playback, paused), 0},
    {"seeking", "", "1 if a seek has yet to arrive.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_playback, seeking), 0},
    {"ended", "", "1 if it has played up to `last_tick`.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_playback, ended), 0},
    {"time", "ticks", "The drawn moment. Only a seek moves it back.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_playback, time), 0},
    {"goal", "ticks", "Where a seek is going; otherwise `time`.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_playback, goal), 0},
    {"flips_per_second", "flips/s", "The pace at this moment; 0 when flat out.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_playback, flips_per_second), 0},
    {"pace", "", "A bpt_pace.", PACE_NAMES, 3, BPT_FIELD_U32, offsetof(bpt_playback, pace), 0},
    {"last_tick", "ticks", "Where playing stops.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_playback, last_tick), 0},
    {"reached_tick", "ticks", "The furthest stepped: a seek up to here is quick.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_playback, reached_tick), 0},
    {"keyframes", "", "How many there are.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_playback, keyframes), 0},
    {"keyframe_bytes", "bytes", "What they hold.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_playback, keyframe_bytes), 0},
    {"milestone_ticks", "ticks", "The run's timeline, by bpt_milestone.", MILESTONE_NAMES, 6, BPT_FIELD_U32, offsetof(bpt_playback, milestone_ticks), 6},
};
static const record_description PLAYBACK_RECORD = {
    {"playback", "Where a player stands.", sizeof(bpt_playback), COUNT_OF(PLAYBACK_FIELDS)}, PLAYBACK_FIELDS};

static const bpt_field CUE_FIELDS[] = {
    {"tick", "ticks", "When it happened.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_cue, tick), 0},
    {"kind", "", "A bpt_cue_kind.", CUE_KIND_NAMES, 5, BPT_FIELD_U32, offsetof(bpt_cue, kind), 0},
    {"id", "", "As its kind says.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_cue, id), 0},
    {"loudness", "", "An amplitude, from 0 to 1.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_cue, loudness), 0},
    {"pitch", "Hz", "All lie on one pentatonic scale, and heavier is lower.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_cue, pitch), 0},
    {"seconds", "s", "How long it should take to die away.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_cue, seconds), 0},
    {"ring", "turns", "Where it happened, round the ring and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cue, ring), 0},
    {"tube", "turns", "Where it happened, round the ring and round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cue, tube), 0},
    {"position", "scene units", "That place; the centre for a nova or an ending.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cue, position), 3},
};
static const record_description CUE_RECORD = {
    {"cue", "Something that has just been drawn happening, as a note for the host to strike.", sizeof(bpt_cue), COUNT_OF(CUE_FIELDS)}, CUE_FIELDS};

static const bpt_field FIELD_FIELDS[] = {
    {"name", "", "As in the C struct.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_field, name), 0},
    {"unit", "", "Empty for a pure number.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_field, unit), 0},
    {"help", "", "One line.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_field, help), 0},
    {"names", "", "The names of its values or, for an array, of its items; NULL if they have none.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_field, names), 0},
    {"name_count", "", "How many names there are.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_field, name_count), 0},
    {"type", "", "A bpt_field_type.", FIELD_TYPE_NAMES, 10, BPT_FIELD_U32, offsetof(bpt_field, type), 0},
    {"offset", "bytes", "From the start of the record.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_field, offset), 0},
    {"length", "", "The items of an array; 0 for a single value.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_field, length), 0},
};
static const record_description FIELD_RECORD = {
    {"field", "One field of a record.", sizeof(bpt_field), COUNT_OF(FIELD_FIELDS)}, FIELD_FIELDS};

static const bpt_field RECORD_FIELDS[] = {
    {"name", "", "Without the prefix, such as \"body\".", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_record, name), 0},
    {"help", "", "What one record is.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_record, help), 0},
    {"bytes", "bytes", "Its size.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_record, bytes), 0},
    {"field_count", "", "How many fields are described.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_record, field_count), 0},
};
static const record_description RECORD_RECORD = {
    {"record", "One public struct. Its `size` and `reserved` fields are not described.", sizeof(bpt_record), COUNT_OF(RECORD_FIELDS)}, RECORD_FIELDS};

static const bpt_field TABLE_FIELDS[] = {
    {"name", "", "Such as \"bodies\".", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_table, name), 0},
    {"record", "", "What each row is. Its fields are all numbers.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_table, record), 0},
};
static const record_description TABLE_RECORD = {
    {"table", "An array of records that a universe gives. Table NAME is what bpt_universe_NAME() reads.", sizeof(bpt_table), COUNT_OF(TABLE_FIELDS)}, TABLE_FIELDS};

static const bpt_field CARTESIAN_FIELDS[] = {
    {"x", "cells", "The comoving position.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cartesian, x), 0},
    {"y", "cells", "The comoving position.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cartesian, y), 0},
    {"z", "cells", "The comoving position.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cartesian, z), 0},
    {"v_x", "cells/flip", "The comoving velocity; 0 for a row without one.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cartesian, v_x), 0},
    {"v_y", "cells/flip", "The comoving velocity; 0 for a row without one.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cartesian, v_y), 0},
    {"v_z", "cells/flip", "The comoving velocity; 0 for a row without one.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_cartesian, v_z), 0},
};
static const record_description CARTESIAN_RECORD = {
    {"cartesian", "A place and a velocity on the scene's axes: the torus lies round y, and the flat skin in the plane y = 0, both centred on the origin. Multiply by the scale factor for proper lengths.", sizeof(bpt_cartesian), COUNT_OF(CARTESIAN_FIELDS)}, CARTESIAN_FIELDS};

static const bpt_field IMAGE_FIELDS[] = {
    {"channels", "", "3 for RGB; 4 adds an alpha of 255.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_image, channels), 0},
    {"exposure", "stops", "Each doubles the light; 0 is the usual picture.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_image, exposure), 0},
    {"capacity", "bytes", "The room at `pixels`: width * height * channels or more.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_image, capacity), 0},
    {"pixels", "", "Receives the rows, top first, with nothing between them.", NULL, 0, BPT_FIELD_POINTER, offsetof(bpt_image, pixels), 0},
};
static const record_description IMAGE_RECORD = {
    {"image", "Where a picture goes, and how it is exposed. Its width and height are the view's.", sizeof(bpt_image), COUNT_OF(IMAGE_FIELDS)}, IMAGE_FIELDS};

static const bpt_field TARGET_FIELDS[] = {
    {"kind", "", "A bpt_target_kind.", TARGET_KIND_NAMES, 6, BPT_FIELD_U32, offsetof(bpt_target, kind), 0},
    {"id", "", "Of the body, well or galaxy; BPT_NO_ID is the brightest galaxy.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_target, id), 0},
    {"star", "", "A star's address in its galaxy; 0 is one that is worth a visit.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_target, star), 0},
    {"ring", "turns", "A place's angle round the ring, or where a thing was last seen.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_target, ring), 0},
    {"tube", "turns", "Its angle round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_target, tube), 0},
};
static const record_description TARGET_RECORD = {
    {"target", "A place or a thing. It names the same one at every tick. Start from zeros. Fixed layout.", sizeof(bpt_target), COUNT_OF(TARGET_FIELDS)}, TARGET_FIELDS};

static const bpt_field SIGHTING_FIELDS[] = {
    {"fate", "", "A bpt_fate.", FATE_NAMES, 3, BPT_FIELD_U32, offsetof(bpt_sighting, fate), 0},
    {"now", "", "Itself, or what it has merged into; \"none\" if it is absent.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_sighting, now), 0},
    {"position", "scene units", "Where that is drawn.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_sighting, position), 3},
    {"radius", "scene units", "How large it is drawn, for a marker.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_sighting, radius), 0},
    {"hidden", "", "1 if an opaque skin hides it from the view's camera.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_sighting, hidden), 0},
};
static const record_description SIGHTING_RECORD = {
    {"sighting", "A target at one moment.", sizeof(bpt_sighting), COUNT_OF(SIGHTING_FIELDS)}, SIGHTING_FIELDS};

static const bpt_field POSE_FIELDS[] = {
    {"target", "", "What it looks at and follows.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_pose, target), 0},
    {"zoom", "", "1 fits the universe, and doubling it halves what is seen. 0 is whatever suits the target, and with no heading or tilt chooses those too.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, zoom), 0},
    {"azimuth", "degrees", "Its place round the universe's axis, without a target.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, azimuth), 0},
    {"elevation", "degrees", "Its height over the universe's plane, without a target.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, elevation), 0},
    {"heading", "degrees", "How far it has turned round what it looks at.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, heading), 0},
    {"tilt", "degrees", "How far it leans from straight above that, 0 to 180.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, tilt), 0},
    {"pan_ring", "turns", "How far it has panned from a followed thing, round the ring.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, pan_ring), 0},
    {"pan_tube", "turns", "Likewise, round the tube.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, pan_tube), 0},
    {"height", "cells", "How far above its target it looks.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_pose, height), 0},
};
static const record_description POSE_RECORD = {
    {"pose", "Where a camera stands. With no target it closes in on the skin that it faces. Fixed layout.", sizeof(bpt_pose), COUNT_OF(POSE_FIELDS)}, POSE_FIELDS};

static const bpt_field CAMERA_FIELDS[] = {
    {"width", "pixels", "Of the picture.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_camera, width), 0},
    {"height", "pixels", "Of the picture.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_camera, height), 0},
    {"following", "", "Kept by aiming, to notice that the target has merged.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_camera, following), 0},
    {"pose", "", "Where it stands, or will when its flight ends.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_camera, pose), 0},
    {"from", "", "Where its flight began.", NULL, 0, BPT_FIELD_RECORD, offsetof(bpt_camera, from), 0},
    {"flown", "", "How much of the flight is done, 0 to 1. It is 1 at rest.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_camera, flown), 0},
    {"flight_seconds", "s", "The whole flight's; 0 suits it to the distance.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_camera, flight_seconds), 0},
};
static const record_description CAMERA_RECORD = {
    {"camera", "Start from bpt_camera_default(). The host may set any field at any time.", sizeof(bpt_camera), COUNT_OF(CAMERA_FIELDS)}, CAMERA_FIELDS};

static const bpt_field DRAWN_GALAXY_FIELDS[] = {
    {"id", "", "Its central well's; its heir's, if the one asked for has merged.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_drawn_galaxy, id), 0},
    {"morphology", "", "A bpt_morphology.", MORPHOLOGY_NAMES, 5, BPT_FIELD_U32, offsetof(bpt_drawn_galaxy, morphology), 0},
    {"position", "scene units", "Its centre. That of a galaxy that has merged slides into its heir's.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_drawn_galaxy, position), 3},
    {"axis", "", "The unit normal of its disk, on the side that is away from the skin.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_drawn_galaxy, axis), 3},
    {"radius", "scene units", "Holds nearly all its light: a camera should frame this.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_drawn_galaxy, radius), 0},
    {"light", "", "Its points' mean colour times their area in scene units, before dust.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_drawn_galaxy, light), 0},
    {"stars", "", "How many stars it resolves into, remnants included.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_drawn_galaxy, stars), 0},
};
static const record_description DRAWN_GALAXY_RECORD = {
    {"drawn_galaxy", "A galaxy as a frame shows it.", sizeof(bpt_drawn_galaxy), COUNT_OF(DRAWN_GALAXY_FIELDS)}, DRAWN_GALAXY_FIELDS};

static const bpt_field STAR_FIELDS[] = {
    {"galaxy", "", "Its galaxy's id.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_star, galaxy), 0},
    {"kind", "", "A bpt_kind. A star that has died stays, as its remnant.", KIND_NAMES, 13, BPT_FIELD_U32, offsetof(bpt_star, kind), 0},
    {"address", "", "Within that galaxy.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_star, address), 0},
    {"position", "scene units", "Its centre.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, position), 3},
    {"radius", "scene units", "Of the sphere that is drawn for it.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, radius), 0},
    {"birth_mass", "Suns", "Its mass when it was born.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, birth_mass), 0},
    {"mass", "Suns", "Its mass now.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, mass), 0},
    {"age_gyr", "Gyr", "Since it was born.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, age_gyr), 0},
    {"lifetime_gyr", "Gyr", "The age at which it dies; infinity for a brown dwarf.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, lifetime_gyr), 0},
    {"temperature", "K", "Of its surface.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, temperature), 0},
    {"luminosity", "solar luminosities", "At all wavelengths.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, luminosity), 0},
    {"solar_radii", "", "Its true radius over the Sun's.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, solar_radii), 0},
    {"metals", "", "The share of its mass, at birth.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_star, metals), 0},
};
static const record_description STAR_RECORD = {
    {"star", "A resolved star, at a view's moment.", sizeof(bpt_star), COUNT_OF(STAR_FIELDS)}, STAR_FIELDS};

static const bpt_field VERTEX_FIELDS[] = {
    {"x", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_vertex, x), 0},
    {"y", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_vertex, y), 0},
    {"z", "scene units", "Its place.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_vertex, z), 0},
    {"normal", "", "A unit vector, outward.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_vertex, normal), 3},
    {"u", "", "Its texture coordinates.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_vertex, u), 0},
    {"v", "", "Its texture coordinates.", NULL, 0, BPT_FIELD_F32, offsetof(bpt_vertex, v), 0},
};
static const record_description VERTEX_RECORD = {
    {"vertex", "A corner of the skin's mesh. Fixed layout: 32 bytes.", sizeof(bpt_vertex), COUNT_OF(VERTEX_FIELDS)}, VERTEX_FIELDS};

static const bpt_field WINDOW_FIELDS[] = {
    {"u", "", "Its first corner, and its sides.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_window, u), 0},
    {"v", "", "Its first corner, and its sides.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_window, v), 0},
    {"width", "", "Its first corner, and its sides.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_window, width), 0},
    {"height", "", "Its first corner, and its sides.", NULL, 0, BPT_FIELD_F64, offsetof(bpt_window, height), 0},
};
static const record_description WINDOW_RECORD = {
    {"window", "A rectangle of texture coordinates. It may cross the seams, within -1 to 2. Fixed layout.", sizeof(bpt_window), COUNT_OF(WINDOW_FIELDS)}, WINDOW_FIELDS};

static const bpt_field SNAPSHOT_INFO_FIELDS[] = {
    {"format", "", "The version of its format.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_snapshot_info, format), 0},
    {"physics", "", "As bpt_universe_oldest_physics().", NULL, 0, BPT_FIELD_U32, offsetof(bpt_snapshot_info, physics), 0},
    {"tick", "ticks", "When it was taken.", NULL, 0, BPT_FIELD_U32, offsetof(bpt_snapshot_info, tick), 0},
    {"bytes", "bytes", "Its length.", NULL, 0, BPT_FIELD_U64, offsetof(bpt_snapshot_info, bytes), 0},
    {"digest", "", "As bpt_universe_digest(); see bpt_snapshot_inspect().", NULL, 0, BPT_FIELD_U64, offsetof(bpt_snapshot_info, digest), 0},
};
static const record_description SNAPSHOT_INFO_RECORD = {
    {"snapshot_info", "What a snapshot says of itself.", sizeof(bpt_snapshot_info), COUNT_OF(SNAPSHOT_INFO_FIELDS)}, SNAPSHOT_INFO_FIELDS};

const record_description *const DESCRIBED_RECORDS[] = {
    &HOST_RECORD,
    &PARAMETER_RECORD,
    &COMMAND_RECORD,
    &BODY_RECORD,
    &LOT_RECORD,
    &WELL_RECORD,
    &GALAXY_RECORD,
    &EVENT_RECORD,
    &ENERGY_RECORD,
    &MOMENTUM_RECORD,
    &POWER_BIN_RECORD,
    &GALAXY_MERGER_RECORD,
    &GALAXY_HISTORY_ROW_RECORD,
    &PAINTING_RECORD,
    &SCALE_RECORD,
    &STATS_RECORD,
    &LEDGER_RECORD,
    &HISTORY_ROW_RECORD,
    &TIMINGS_RECORD,
    &POINT_RECORD,
    &POINT_SOURCE_RECORD,
    &SPRITE_RECORD,
    &LINE_VERTEX_RECORD,
    &VIEW_RECORD,
    &COUNTS_RECORD,
    &BUFFERS_RECORD,
    &FRAME_RECORD,
    &RAY_RECORD,
    &PICK_RECORD,
    &PACER_RECORD,
    &SPEED_RECORD,
    &PLAYER_OPTIONS_RECORD,
    &PLAYBACK_RECORD,
    &CUE_RECORD,
    &FIELD_RECORD,
    &RECORD_RECORD,
    &TABLE_RECORD,
    &CARTESIAN_RECORD,
    &IMAGE_RECORD,
    &TARGET_RECORD,
    &SIGHTING_RECORD,
    &POSE_RECORD,
    &CAMERA_RECORD,
    &DRAWN_GALAXY_RECORD,
    &STAR_RECORD,
    &VERTEX_RECORD,
    &WINDOW_RECORD,
    &SNAPSHOT_INFO_RECORD,
};
const uint32_t DESCRIBED_RECORD_COUNT = 48;

DEFINE_READER(commands)
DEFINE_READER(bodies)
DEFINE_READER(lots)
DEFINE_READER(wells)
DEFINE_READER(galaxies)
DEFINE_READER(galaxy_mergers)
DEFINE_READER(history)

const table_description DESCRIBED_TABLES[] = {
    {{"commands", &COMMAND_RECORD.record}, read_commands},
    {{"bodies", &BODY_RECORD.record}, read_bodies},
    {{"lots", &LOT_RECORD.record}, read_lots},
    {{"wells", &WELL_RECORD.record}, read_wells},
    {{"galaxies", &GALAXY_RECORD.record}, read_galaxies},
    {{"galaxy_mergers", &GALAXY_MERGER_RECORD.record}, read_galaxy_mergers},
    {{"history", &HISTORY_ROW_RECORD.record}, read_history},
};
const uint32_t DESCRIBED_TABLE_COUNT = COUNT_OF(DESCRIBED_TABLES);
