"""The structs. Written by `make generate` from the C headers; do not edit."""

# ruff: noqa
# fmt: off

from ctypes import c_char_p, c_void_p, c_char, c_uint8, c_int32, c_uint32, c_int64, c_uint64, c_float, c_double
from typing import Annotated

from . import enums
from .record import Record as _Record


class Host(_Record):
    """What a host lends the library. None of it affects any result. Start from bpt_host_default(). Every call that takes one copies it, and accepts NULL."""

    _size: Annotated[int, c_uint32, "", "sizeof(bpt_host)."]
    threads: Annotated[int, c_uint32, "", "Threads to work on, the caller's included; 0 is one a usable core."]
    max_lanes: Annotated[int, c_uint32, "", "The widest vectors to use, in floats: 4, 8 or 16. 0 is the widest that the processor has."]
    _reserved: Annotated[int, c_uint32, "", ""]
    _user: Annotated[int, c_void_p, "", "Passed to the three functions below."]
    _allocate: Annotated[int, c_void_p, "", "Returns `bytes` at any alignment, or NULL. Set both or neither; the default is malloc."]
    _release: Annotated[int, c_void_p, "", "Frees what `allocate` returned."]
    _parallel_for: Annotated[int, c_void_p, "", "Calls job(context, i) for each i below `count`, on any threads and in any order, and returns when all are done. Jobs never wait for each other, and `count` is at most `threads`. NULL selects the library's own pool."]


class Parameter(_Record):
    """One row of the parameter table."""

    name: Annotated[str, c_char_p, "", "As bpt_config_set() takes it."]
    unit: Annotated[str, c_char_p, "", "Empty for a pure number."]
    help: Annotated[str, c_char_p, "", "One line."]
    default_text: Annotated[str, c_char_p, "", "\"auto\" where the default follows from other parameters."]
    choices: Annotated[str, c_char_p, "", "Separated by '|'; empty unless the type is a choice."]
    minimum: Annotated[float, c_double, "", "The ends of its range."]
    maximum: Annotated[float, c_double, "", "The ends of its range."]
    type: Annotated[str, c_uint32, "", "A bpt_parameter_type.", enums.PARAMETER_TYPES]
    _reserved: Annotated[int, c_uint32, "", ""]


class Command(_Record):
    """One thing done to a universe. Start from zeros."""

    tick: Annotated[int, c_uint32, "ticks", "From the Physical Nova's up to, but not, the final well's."]
    kind: Annotated[str, c_uint32, "", "A bpt_command_kind.", enums.COMMAND_KINDS]
    ring: Annotated[float, c_double, "turns", "Where it acts, round the ring and round the tube."]
    tube: Annotated[float, c_double, "turns", "Where it acts, round the ring and round the tube."]
    v_ring: Annotated[float, c_double, "cells/flip", "A velocity along the ring, and the tube."]
    v_tube: Annotated[float, c_double, "cells/flip", "A velocity along the ring, and the tube."]
    mass: Annotated[float, c_double, "cell masses", "What it adds."]
    radius: Annotated[float, c_double, "cells", "How far it reaches, in true distance."]
    speed: Annotated[float, c_double, "cells/flip", "Away from the place; negative pulls inward."]
    metals: Annotated[float, c_float, "", "The share of the gas, 0 to 1."]
    red: Annotated[float, c_float, "", "Lineage colour in sRGB, 0 to 1."]
    green: Annotated[float, c_float, "", "Lineage colour in sRGB, 0 to 1."]
    blue: Annotated[float, c_float, "", "Lineage colour in sRGB, 0 to 1."]
    count: Annotated[int, c_uint32, "", "How many supernovae."]
    tag: Annotated[int, c_uint32, "", "The host's own, such as a player's number. It is kept in the log."]


class Body(_Record):
    """A lump of gas, with the stars that have formed in it."""

    id: Annotated[int, c_uint32, "", "Names this body until it merges, and is never used again."]
    flags: Annotated[int, c_uint32, "", "BPT_BODY_HOT and BPT_BODY_PLANET, as bits."]
    ring: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    tube: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    v_ring: Annotated[float, c_double, "cells/flip", "Its comoving velocity along the ring, and the tube."]
    v_tube: Annotated[float, c_double, "cells/flip", "Its comoving velocity along the ring, and the tube."]
    mass: Annotated[float, c_double, "cell masses", "Gas, stars and remnants."]
    gas: Annotated[float, c_double, "cell masses", "The part of its mass that is gas."]
    metals: Annotated[float, c_float, "", "The share of its gas that is metals."]
    spin: Annotated[float, c_float, "cell masses cells^2/flip", "The angular momentum left by its mergers."]
    red: Annotated[float, c_float, "", "Its lineage colour in sRGB, 0 to 1."]
    green: Annotated[float, c_float, "", "Its lineage colour in sRGB, 0 to 1."]
    blue: Annotated[float, c_float, "", "Its lineage colour in sRGB, 0 to 1."]
    cloud: Annotated[int, c_uint32, "", "row * cloud_side + column, as of the last sort: two flips ago at most."]
    galaxy: Annotated[int, c_uint32, "", "The id of its galaxy, or BPT_NO_ID if it is in none."]
    _reserved: Annotated[int, c_uint32, "", ""]


class Lot(_Record):
    """Stars of one mass, born together in one body."""

    body: Annotated[int, c_uint32, "", "The id of the body that holds it."]
    count: Annotated[int, c_uint32, "drawn stars", "How many stars it has."]
    kind: Annotated[str, c_uint32, "", "A bpt_kind.", enums.KINDS]
    born_tick: Annotated[int, c_uint32, "ticks", "When they were born."]
    mass: Annotated[float, c_double, "Suns", "The mass of each star now."]
    birth_mass: Annotated[float, c_double, "Suns", "The mass of each star at birth."]
    temperature: Annotated[float, c_float, "K", "At the surface."]
    luminosity: Annotated[float, c_float, "solar luminosities", "The light of each star."]
    metals: Annotated[float, c_float, "", "The share of metals in the gas that they formed from."]
    metal_free: Annotated[bool, c_uint32, "", "1 if they formed from gas without metals."]
    id: Annotated[int, c_uint32, "", "Names this lot for good. Lots are numbered apart from bodies."]
    _reserved: Annotated[int, c_uint32, "", ""]


class Well(_Record):
    """A massive black hole, or the site where one will wake."""

    id: Annotated[int, c_uint32, "", "Wells are numbered apart from bodies."]
    awake: Annotated[bool, c_uint32, "", "1 for a woken well, 0 for a site that sleeps."]
    ring: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    tube: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    v_ring: Annotated[float, c_double, "cells/flip", "Its comoving velocity along the ring, and the tube."]
    v_tube: Annotated[float, c_double, "cells/flip", "Its comoving velocity along the ring, and the tube."]
    mass: Annotated[float, c_double, "cell masses", "Without its store."]
    store: Annotated[float, c_double, "cell masses", "Gas set aside, not yet eaten."]
    eddington: Annotated[float, c_double, "", "Its feeding over its Eddington rate, 0 to 1."]


class Galaxy(_Record):
    """A woken well and the bodies round it. See galaxies.h."""

    well: Annotated[int, c_uint32, "", "Its id, which is its central well's."]
    cloud: Annotated[int, c_uint32, "", "The cloud that holds the well."]
    bodies: Annotated[int, c_uint32, "", "How many members it has."]
    label: Annotated[str, c_uint32, "", "A bpt_galaxy_label.", enums.GALAXY_LABELS]
    ring: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    tube: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    stars: Annotated[int, c_uint64, "drawn stars", "Those that shine in its members."]
    star_mass: Annotated[float, c_double, "cell masses", "Its members' stars and remnants."]
    gas: Annotated[float, c_double, "cell masses", "Its members' gas."]
    formation_rate: Annotated[float, c_double, "drawn Suns/Gyr", "Its star formation over about half a Gyr."]
    well_mass: Annotated[float, c_double, "cell masses", "The central well's mass."]
    eddington: Annotated[float, c_double, "", "The well's feeding over its Eddington rate."]
    v_ring: Annotated[float, c_double, "cells/flip", "Its comoving velocity along the ring, and the tube."]
    v_tube: Annotated[float, c_double, "cells/flip", "Its comoving velocity along the ring, and the tube."]
    suns_formed: Annotated[float, c_double, "drawn Suns", "All the stars of its history, at their birth mass."]
    radius: Annotated[float, c_float, "cells", "It holds half of the stars that shine."]
    bulge_share: Annotated[float, c_float, "", "The share of its history's stars that are in the bulge."]
    metals: Annotated[float, c_float, "", "The mean share of metals in its history's stars."]
    spin: Annotated[float, c_float, "", "1 if it turns from the ring's direction toward the tube's, else -1."]
    red: Annotated[float, c_float, "", "Its lineage colour in sRGB, 0 to 1."]
    green: Annotated[float, c_float, "", "Its lineage colour in sRGB, 0 to 1."]
    blue: Annotated[float, c_float, "", "Its lineage colour in sRGB, 0 to 1."]
    morphology: Annotated[str, c_uint32, "", "A bpt_morphology.", enums.MORPHOLOGIES]
    founded_tick: Annotated[int, c_uint32, "ticks", "When its well woke."]
    mergers: Annotated[int, c_uint32, "", "How many galaxies it has taken in itself."]
    gas_suns: Annotated[float, c_double, "drawn Suns", "Its gas again, on the scale of its stars."]
    well_suns: Annotated[float, c_double, "drawn Suns", "The central well's mass again."]
    quasar_tick: Annotated[int, c_uint32, "ticks", "When it begins to light, if newly a quasar; else 0."]
    shown_eddington: Annotated[float, c_float, "", "Its `eddington` as a scene shows it: delayed, and eased."]


class Event(_Record):
    """Something that happened during a step."""

    tick: Annotated[int, c_uint32, "ticks", "When it happened."]
    kind: Annotated[str, c_uint32, "", "A bpt_event_kind.", enums.EVENT_KINDS]
    id: Annotated[int, c_uint32, "", "What it happened to, and with: see bpt_event_kind."]
    other: Annotated[int, c_uint32, "", "What it happened to, and with: see bpt_event_kind."]
    ring: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    tube: Annotated[float, c_double, "turns", "Its place round the ring, and round the tube."]
    mass: Annotated[float, c_float, "", "In Suns for stars, and in cell masses for the rest."]
    count: Annotated[int, c_uint32, "drawn stars", "How many it happened to."]
    tag: Annotated[int, c_uint32, "", "That of the command which caused it, or 0."]
    _reserved: Annotated[int, c_uint32, "", ""]


class Energy(_Record):
    """The energy of peculiar motion. Under gravity alone, and without expansion, its sum is kept."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_energy) before the call."]
    _reserved: Annotated[int, c_uint32, "", ""]
    kinetic: Annotated[float, c_double, "cell masses cells^2/flip^2", "The sum of m (a v)^2 / 2."]
    potential: Annotated[float, c_double, "cell masses cells^2/flip^2", "Half the sum of m times the potential, each body's own included."]


class Momentum(_Record):
    """The total momentum."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_momentum) before the call."]
    _reserved: Annotated[int, c_uint32, "", ""]
    ring: Annotated[float, c_double, "cell masses cells/flip", "The sum of m a^2 v, along each side."]
    tube: Annotated[float, c_double, "cell masses cells/flip", "The sum of m a^2 v, along each side."]


class PowerBin(_Record):
    """The waves of the density contrast whose wavenumber rounds to one multiple of the longest's."""

    k: Annotated[float, c_double, "radians/cell", "Their mean wavenumber."]
    power: Annotated[float, c_double, "cells^2", "Their mean power. Bodies laid at random give area / bodies."]
    modes: Annotated[int, c_uint64, "", "How many waves there are, counting each with its opposite."]


class GalaxyMerger(_Record):
    """One galaxy going into another. Together these make the merger tree."""

    tick: Annotated[int, c_uint32, "ticks", "When it happened."]
    id: Annotated[int, c_uint32, "", "The galaxy that ended."]
    into: Annotated[int, c_uint32, "", "The galaxy that took it in."]
    mass_ratio: Annotated[float, c_float, "", "The stars that the lighter had formed over the heavier's: 0 to 1."]


class GalaxyHistoryRow(_Record):
    """The stars of a galaxy that were born in one span of the life."""

    from_gyr: Annotated[float, c_double, "Gyr", "The universe's age as the span begins, and as it ends."]
    to_gyr: Annotated[float, c_double, "Gyr", "The universe's age as the span begins, and as it ends."]
    suns_formed: Annotated[float, c_double, "drawn Suns", "Those that the galaxy formed itself."]
    suns_accreted: Annotated[float, c_double, "drawn Suns", "Those that mergers have brought it since."]
    metals: Annotated[float, c_double, "", "The share of metals in those that it formed itself."]


class Painting(_Record):
    """What a painting's file says of its pixels."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_painting) before the call."]
    format: Annotated[str, c_uint32, "", "A bpt_painting_format.", enums.PAINTING_FORMATS]
    width: Annotated[int, c_uint32, "pixels", "Once it is upright."]
    height: Annotated[int, c_uint32, "pixels", "Once it is upright."]
    orientation: Annotated[int, c_uint32, "", "EXIF's, 1 to 8. From 5 up, the stored rows are columns."]
    keyed: Annotated[bool, c_uint32, "", "1 if pixels of the key's colour are clear."]
    colour_key: Annotated[tuple[int, int, int], c_uint32 * 3, "", "That colour's red, green and blue, as decoded."]
    _reserved: Annotated[int, c_uint32, "", ""]
    gamma: Annotated[float, c_double, "", "The power that brings a value from 0 to 1 to sRGB; usually 1."]


class Scale(_Record):
    """What a config fixes for the whole run."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_scale) before the call."]
    side: Annotated[int, c_uint32, "cells", "Along each side of the field."]
    cloud_side: Annotated[int, c_uint32, "", "Clouds along each side of the field."]
    life_ticks: Annotated[int, c_uint32, "ticks", "From the Physical Nova to the final well."]
    ring_radius: Annotated[float, c_double, "cells", "R, from the axis to the middle of the tube."]
    tube_radius: Annotated[float, c_double, "cells", "t, the tube's radius."]
    eccentricity: Annotated[float, c_double, "", "t/R on the torus, 0 on the flat skin."]
    gravity: Annotated[float, c_double, "cells^2/(cell masses flip^2)", "G, in two dimensions."]
    light_speed: Annotated[float, c_double, "cells/flip", "The limit on every speed."]
    gyr_per_tick: Annotated[float, c_double, "Gyr", "The age that one tick of the life adds."]
    true_stars: Annotated[float, c_double, "true stars", "Due at the true level; 0 where none can form."]
    drawn_stars: Annotated[float, c_double, "drawn stars", "Due in the scale model."]
    star_mult: Annotated[float, c_double, "", "True stars for each drawn one."]
    cells_per_sun: Annotated[float, c_double, "cell masses", "The gas that makes one drawn Sun."]


class Stats(_Record):
    """The universe at one tick. Stars are drawn stars; multiply by `star_mult` for true ones."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_stats) before the call."]
    tick: Annotated[int, c_uint32, "ticks", "Since the Null Nova."]
    epoch: Annotated[str, c_uint32, "", "A bpt_epoch.", enums.EPOCHS]
    bodies: Annotated[int, c_uint32, "", "How many bodies there are."]
    lots: Annotated[int, c_uint32, "", "How many lots of stars there are."]
    wells: Annotated[int, c_uint32, "", "Woken wells."]
    well_sites: Annotated[int, c_uint32, "", "Sites that still sleep; proto wells before the Physical Nova."]
    wells_feeding: Annotated[int, c_uint32, "", "Wells above 0.01 of their Eddington rate."]
    first_star_tick: Annotated[int, c_uint32, "ticks", "0 until a star is born."]
    peak_tick: Annotated[int, c_uint32, "ticks", "The middle of the tenth of the life with most stars born."]
    stars_born: Annotated[int, c_uint64, "drawn stars", "Born so far."]
    metal_free_stars_born: Annotated[int, c_uint64, "drawn stars", "Of those, from gas without metals."]
    stars_shining: Annotated[int, c_uint64, "drawn stars", "On the main sequence, or giants."]
    kinds: Annotated[dict[str, int], c_uint64 * 13, "drawn stars", "How many there are now, by bpt_kind.", enums.KINDS]
    supernovae: Annotated[int, c_uint64, "drawn stars", "Exploded so far."]
    planetary_nebulae: Annotated[int, c_uint64, "drawn stars", "Shed as nebulae so far."]
    mergers: Annotated[int, c_uint64, "", "Of bodies, so far."]
    well_mergers: Annotated[int, c_uint64, "", "Of wells, so far."]
    true_stars_born: Annotated[float, c_double, "true stars", "Born so far."]
    true_stars_shining: Annotated[float, c_double, "true stars", "On the main sequence, or giants."]
    suns_formed: Annotated[float, c_double, "drawn Suns", "The mass of all stars born."]
    metal_free_suns_formed: Annotated[float, c_double, "drawn Suns", "Of that, from gas without metals."]
    epoch_progress: Annotated[float, c_double, "", "How much of the epoch has passed, 0 to 1."]
    age_gyr: Annotated[float, c_double, "Gyr", "Since the Physical Nova."]
    scale_factor: Annotated[float, c_double, "", "a: `pin_head` up to the Physical Nova, 1 from the final well."]
    vacuum_share: Annotated[float, c_double, "", "The vacuum's share of the density."]
    fade: Annotated[float, c_double, "", "0 until the last stage of the decay, 1 when dissipated."]
    heaviest_well: Annotated[float, c_double, "cell masses", "The mass of the heaviest woken well."]


class Ledger(_Record):
    """Where the mass is, counted afresh from every body, lot and well. The last six add up to `initial + added`."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_ledger) before the call."]
    _reserved: Annotated[int, c_uint32, "", ""]
    initial: Annotated[float, c_double, "cell masses", "At the Physical Nova, or when last replaced."]
    added: Annotated[float, c_double, "cell masses", "By commands and edits, less what edits removed."]
    gas: Annotated[float, c_double, "cell masses", "In the bodies' gas."]
    stars: Annotated[float, c_double, "cell masses", "In living stars and brown dwarfs."]
    remnants: Annotated[float, c_double, "cell masses", "White dwarfs, neutron stars and stellar wells."]
    wells: Annotated[float, c_double, "cell masses", "In wells, with the gas that they have set aside."]
    radiated: Annotated[float, c_double, "cell masses", "Lost as light."]
    vacuum: Annotated[float, c_double, "cell masses", "Returned to the vacuum in the decay."]


class HistoryRow(_Record):
    """What happened in one tick of the life, and what stood at its end."""

    tick: Annotated[int, c_uint32, "ticks", "Since the Null Nova."]
    bodies: Annotated[int, c_uint32, "", "How many bodies there were."]
    wells: Annotated[int, c_uint32, "", "Woken wells."]
    wells_feeding: Annotated[int, c_uint32, "", "Wells above 0.01 of their Eddington rate."]
    stars_born: Annotated[int, c_uint64, "drawn stars", "Born in this tick."]
    supernovae: Annotated[int, c_uint64, "drawn stars", "Exploded in this tick."]
    suns_formed: Annotated[float, c_double, "drawn Suns", "The mass of the stars born."]
    metal_free_suns_formed: Annotated[float, c_double, "drawn Suns", "Of that, from gas without metals."]
    age_gyr: Annotated[float, c_double, "Gyr", "Since the Physical Nova."]
    scale_factor: Annotated[float, c_double, "", "a, which reaches 1 at the final well."]


class Timings(_Record):
    """Wall-clock time spent stepping this handle. It is no part of the state."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_timings) before the call."]
    ticks: Annotated[int, c_uint32, "ticks", "How many were timed."]
    phase_seconds: Annotated[dict[str, float], c_double * 16, "s", "The time spent, by bpt_phase.", enums.PHASES]
    epoch_seconds: Annotated[dict[str, float], c_double * 7, "s", "The same time, by bpt_epoch.", enums.EPOCHS]


class Point(_Record):
    """A square that faces the camera and adds colour * tile. Fixed layout: 32 bytes. Draw one that is under about 3 pixels wide at that width, dimmed by the ratio of the areas."""

    x: Annotated[float, c_float, "scene units", "Its place."]
    y: Annotated[float, c_float, "scene units", "Its place."]
    z: Annotated[float, c_float, "scene units", "Its place."]
    size: Annotated[float, c_float, "scene units", "The square's side."]
    red: Annotated[float, c_float, "", "The light that it adds, linear."]
    green: Annotated[float, c_float, "", "The light that it adds, linear."]
    blue: Annotated[float, c_float, "", "The light that it adds, linear."]
    shape: Annotated[str, c_uint32, "", "A bpt_shape.", enums.SHAPES]


class PointSource(_Record):
    """Where the point with the same index comes from."""

    id: Annotated[int, c_uint32, "", "Its body's, well's or galaxy's; BPT_NO_ID for data and for pooled gas."]
    index: Annotated[int, c_uint32, "", "Its number among the points of its lot, or of the data."]
    kind: Annotated[str, c_uint32, "", "A bpt_kind, or one of the BPT_POINT_ values.", enums.POINT_KINDS]
    luminosity: Annotated[float, c_float, "solar luminosities", "Of one such star; 0 for the rest."]
    star: Annotated[int, c_uint64, "", "A resolved star's address within the galaxy `id`; 0 for any other point."]
    lot: Annotated[int, c_uint32, "", "The id of the lot of a body's star; BPT_NO_ID for any other point."]
    _reserved: Annotated[int, c_uint32, "", ""]


class Sprite(_Record):
    """A point that may lie in a plane of its own. Fixed layout: 64 bytes, of which the first 32 are a bpt_point. Its corners are centre + (+-across +-along) * size / 2, and both faces are drawn."""

    x: Annotated[float, c_float, "scene units", "Its place."]
    y: Annotated[float, c_float, "scene units", "Its place."]
    z: Annotated[float, c_float, "scene units", "Its place."]
    size: Annotated[float, c_float, "scene units", "The square's side."]
    red: Annotated[float, c_float, "", "The light that it adds, linear."]
    green: Annotated[float, c_float, "", "The light that it adds, linear."]
    blue: Annotated[float, c_float, "", "The light that it adds, linear."]
    shape: Annotated[str, c_uint32, "", "A bpt_shape.", enums.SHAPES]
    across: Annotated[tuple[float, float, float], c_float * 3, "", "The tile's x, as a unit vector; zero if the sprite faces the camera."]
    role: Annotated[str, c_uint32, "", "A bpt_role. Drawing does not need it.", enums.ROLES]
    along: Annotated[tuple[float, float, float], c_float * 3, "", "The tile's y, likewise."]
    id: Annotated[int, c_uint32, "", "A disk's body; otherwise BPT_NO_ID."]


class LineVertex(_Record):
    """Each pair makes one line, a pixel wide in a picture about 1,000 high, that adds its colour. Fixed layout: 24 bytes."""

    x: Annotated[float, c_float, "scene units", "Its place."]
    y: Annotated[float, c_float, "scene units", "Its place."]
    z: Annotated[float, c_float, "scene units", "Its place."]
    red: Annotated[float, c_float, "", "The light that it adds, linear."]
    green: Annotated[float, c_float, "", "The light that it adds, linear."]
    blue: Annotated[float, c_float, "", "The light that it adds, linear."]


class View(_Record):
    """With the captured tick, this decides a frame to the bit. Start from bpt_view_default()."""

    _size: Annotated[int, c_uint32, "", "sizeof(bpt_view)."]
    colour_by: Annotated[str, c_uint32, "", "A bpt_colour_by; lineage by default.", enums.COLOUR_BY]
    glide: Annotated[float, c_double, "ticks", "How far toward the next tick, 0 to 1."]
    seconds: Annotated[float, c_double, "s", "Drawn time, for what blinks, turns and breathes."]
    nova_seconds: Annotated[float, c_double, "s", "Drawn time since the Data Nova or, later, the Physical Nova. Negative, the default, takes it from the tick as if the run were paced (scene_pace.h)."]
    point_budget: Annotated[int, c_uint32, "", "30,000: a hard cap on the points of stars, gas and galaxies."]
    max_body_points: Annotated[int, c_uint32, "", "4,000: the most points for one lot of a body's stars."]
    max_flashes: Annotated[int, c_uint32, "", "128: the most sprites for flashes."]
    max_disks: Annotated[int, c_uint32, "", "160: the most sprites for disks."]
    comoving: Annotated[bool, c_uint32, "", "Nonzero shows the universe at full size from the bang on, however young it is."]
    host_draws_galaxies: Annotated[bool, c_uint32, "", "Nonzero leaves a galaxy's stars to the host: its bodies keep only their gas, white dwarfs and neutron stars."]
    max_brightness_gain: Annotated[float, c_double, "", "1.3: the limit on the gain for standing for many stars."]
    max_size_gain: Annotated[float, c_double, "", "1.25: the limit on the gain in size, likewise."]
    pulsar_share: Annotated[float, c_double, "", "0.2 of the neutron stars blink."]
    eye: Annotated[tuple[float, float, float], c_double * 3, "scene units", "Where the camera is."]
    forward: Annotated[tuple[float, float, float], c_double * 3, "", "The way that it looks, at any length but 0."]
    up: Annotated[tuple[float, float, float], c_double * 3, "", "Toward the top of the picture; not parallel to `forward`."]
    fov_y: Annotated[float, c_double, "radians", "From the bottom of the picture to the top."]
    focus: Annotated[float, c_double, "scene units", "The distance to what is looked at."]
    width: Annotated[int, c_uint32, "pixels", "The picture's size."]
    height: Annotated[int, c_uint32, "pixels", "The picture's size."]


class Counts(_Record):
    """Numbers of items, one for each buffer. Fixed layout."""

    points: Annotated[int, c_uint32, "", "How many of these."]
    sprites: Annotated[int, c_uint32, "", "How many of these."]
    line_vertices: Annotated[int, c_uint32, "", "How many of these."]


class Buffers(_Record):
    """The caller's memory. A buffer may be NULL if its capacity is 0."""

    _size: Annotated[int, c_uint32, "", "sizeof(bpt_buffers)."]
    capacity: Annotated[Counts, Counts.raw, "", "The room in each buffer."]
    points: Annotated[int, c_void_p, "", "Stars, gas, wells and data."]
    sources: Annotated[int, c_void_p, "", "As long as `points`, or NULL if not wanted."]
    sprites: Annotated[int, c_void_p, "", "Flashes, disks and the novas."]
    line_vertices: Annotated[int, c_void_p, "", "Two for each line."]


class Frame(_Record):
    """All of a frame that is not in its buffers."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_frame) before the call."]
    tick: Annotated[int, c_uint32, "ticks", "The captured tick."]
    epoch: Annotated[str, c_uint32, "", "A bpt_epoch.", enums.EPOCHS]
    written: Annotated[Counts, Counts.raw, "", "What is in the buffers."]
    dropped: Annotated[Counts, Counts.raw, "", "What found its buffer full."]
    skin_revision: Annotated[int, c_uint32, "", "The skin's texture needs painting again when this differs."]
    scale: Annotated[float, c_float, "", "Multiplies the skin's mesh. The buffers have it already."]
    radius: Annotated[float, c_float, "scene units", "Of the sphere that a camera should frame."]
    skin_gain: Annotated[float, c_float, "", "The skin's light is texture * skin_gain + skin_rim * (1 - |normal . to_eye|)^3."]
    skin_rim: Annotated[tuple[float, float, float], c_float * 3, "", "The light of the skin's limb, linear."]
    skin_opacity: Annotated[float, c_float, "", "How much the skin hides of what lies behind it, 0 to 1."]
    radiation_kelvin: Annotated[float, c_float, "K", "Falls as 1/a; 0 before the Physical Nova."]
    mass_per_point: Annotated[float, c_float, "cell masses", "The matter over the point budget."]
    star_mult: Annotated[float, c_float, "", "True stars for each drawn one."]
    origin: Annotated[tuple[float, float, float], c_double * 3, "scene units", "The view's eye, or zero without a camera. The buffers are relative to it; draw the skin's mesh at vertex * scale - origin."]
    near_clip: Annotated[float, c_double, "scene units", "Depths to draw between; 0 without a camera."]
    far_clip: Annotated[float, c_double, "scene units", "Depths to draw between; 0 without a camera."]


class Ray(_Record):
    """A line of sight into the scene."""

    origin: Annotated[tuple[float, float, float], c_double * 3, "scene units", "Where it starts."]
    direction: Annotated[tuple[float, float, float], c_double * 3, "", "Of any length but 0."]
    reach: Annotated[float, c_double, "cells", "How far from where it lands to look."]


class Pick(_Record):
    """What lies where a ray lands."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_pick) before the call."]
    body: Annotated[int, c_uint32, "", "The nearest body within reach, or BPT_NO_ID."]
    well: Annotated[int, c_uint32, "", "The nearest woken well within reach, or BPT_NO_ID."]
    _reserved: Annotated[int, c_uint32, "", ""]
    ring: Annotated[float, c_double, "turns", "Where the ray lands, round the ring and round the tube."]
    tube: Annotated[float, c_double, "turns", "Where the ray lands, round the ring and round the tube."]
    position: Annotated[tuple[float, float, float], c_double * 3, "scene units", "The same place in the scene."]


class Pacer(_Record):
    """The clock of a playing universe."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_pacer) before bpt_pacer_start()."]
    pace: Annotated[str, c_uint32, "", "A bpt_pace.", enums.PACES]
    flips_per_second: Annotated[float, c_double, "flips/s", "The rate of BPT_PACE_FIXED."]
    max_ticks: Annotated[int, c_uint32, "", "The most ticks that one call asks for, 8 at the start. Time past that is let go, so a slow frame cannot make the next one slower."]
    last_tick: Annotated[int, c_uint32, "", "It asks for no tick past this one: dissipation, at the start."]
    tick: Annotated[int, c_uint32, "", "Where the universe stands once it has taken the ticks asked for."]
    _reserved: Annotated[int, c_uint32, "", ""]
    milestone_ticks: Annotated[dict[str, int], c_uint32 * 6, "ticks", "The run's timeline, by bpt_milestone.", enums.MILESTONES]
    glide: Annotated[float, c_double, "", "As it last set them in a view."]
    seconds: Annotated[float, c_double, "", "As it last set them in a view."]
    nova_seconds: Annotated[float, c_double, "", "As it last set them in a view."]


class Speed(_Record):
    """How hard the host is working, averaged over two seconds. Start it zeroed."""

    physics_ms_per_pulse: Annotated[float, c_double, "ms", "Stepping one Pulse, which is two flips."]
    drawing_ms: Annotated[float, c_double, "ms", "Drawing one frame."]
    frames_per_second: Annotated[float, c_double, "1/s", "Frames drawn."]
    busy: Annotated[float, c_double, "", "The share of the time spent on both, 0 to 1."]
    wall_seconds: Annotated[float, c_double, "s", "The running sum."]
    physics_seconds: Annotated[float, c_double, "s", "The running sum."]
    drawing_seconds: Annotated[float, c_double, "s", "The running sum."]
    ticks: Annotated[int, c_uint32, "", "The running count."]
    frames: Annotated[int, c_uint32, "", "The running count."]


class PlayerOptions(_Record):
    """What is fixed when a player is made. Start from bpt_player_options_default()."""

    _size: Annotated[int, c_uint32, "", "sizeof(bpt_player_options)."]
    background: Annotated[bool, c_uint32, "", "Nonzero, the default, steps ahead on a thread of its own if one can be started, and the picture waits when that falls behind. Otherwise bpt_player_update() does the work, and its result depends on its arguments alone, as a film or a script wants."]
    max_ticks: Annotated[int, c_uint32, "ticks", "8: the most that one update plays. Time past that is let go."]
    max_seek_ticks: Annotated[int, c_uint32, "ticks", "32: without a thread, the most that one update steps toward a seek."]
    keyframe_bytes: Annotated[int, c_uint64, "bytes", "The most that keyframes may hold: 3 GiB, or 256 MiB where pointers have 32 bits. They lie 20 ticks apart while they fit. The first is kept whatever its size."]


class Playback(_Record):
    """Where a player stands."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_playback) before the call."]
    paused: Annotated[bool, c_uint32, "", "1 if it is paused."]
    seeking: Annotated[bool, c_uint32, "", "1 if a seek has yet to arrive."]
    ended: Annotated[bool, c_uint32, "", "1 if it has played up to `last_tick`."]
    time: Annotated[float, c_double, "ticks", "The drawn moment. Only a seek moves it back."]
    goal: Annotated[float, c_double, "ticks", "Where a seek is going; otherwise `time`."]
    flips_per_second: Annotated[float, c_double, "flips/s", "The pace at this moment; 0 when flat out."]
    pace: Annotated[str, c_uint32, "", "A bpt_pace.", enums.PACES]
    last_tick: Annotated[int, c_uint32, "ticks", "Where playing stops."]
    reached_tick: Annotated[int, c_uint32, "ticks", "The furthest stepped: a seek up to here is quick."]
    keyframes: Annotated[int, c_uint32, "", "How many there are."]
    keyframe_bytes: Annotated[int, c_uint64, "bytes", "What they hold."]
    milestone_ticks: Annotated[dict[str, int], c_uint32 * 6, "ticks", "The run's timeline, by bpt_milestone.", enums.MILESTONES]


class Cue(_Record):
    """Something that has just been drawn happening, as a note for the host to strike."""

    tick: Annotated[int, c_uint32, "ticks", "When it happened."]
    kind: Annotated[str, c_uint32, "", "A bpt_cue_kind.", enums.CUE_KINDS]
    id: Annotated[int, c_uint32, "", "As its kind says."]
    loudness: Annotated[float, c_float, "", "An amplitude, from 0 to 1."]
    pitch: Annotated[float, c_float, "Hz", "All lie on one pentatonic scale, and heavier is lower."]
    seconds: Annotated[float, c_float, "s", "How long it should take to die away."]
    ring: Annotated[float, c_double, "turns", "Where it happened, round the ring and round the tube."]
    tube: Annotated[float, c_double, "turns", "Where it happened, round the ring and round the tube."]
    position: Annotated[tuple[float, float, float], c_double * 3, "scene units", "That place; the centre for a nova or an ending."]


class Field(_Record):
    """One field of a record."""

    name: Annotated[str, c_char_p, "", "As in the C struct."]
    unit: Annotated[str, c_char_p, "", "Empty for a pure number."]
    help: Annotated[str, c_char_p, "", "One line."]
    names: Annotated[int, c_void_p, "", "The names of its values or, for an array, of its items; NULL if they have none."]
    name_count: Annotated[int, c_uint32, "", "How many names there are."]
    type: Annotated[str, c_uint32, "", "A bpt_field_type.", enums.FIELD_TYPES]
    offset: Annotated[int, c_uint32, "bytes", "From the start of the record."]
    length: Annotated[int, c_uint32, "", "The items of an array; 0 for a single value."]


class Record(_Record):
    """One public struct. Its `size` and `reserved` fields are not described."""

    name: Annotated[str, c_char_p, "", "Without the prefix, such as \"body\"."]
    help: Annotated[str, c_char_p, "", "What one record is."]
    bytes: Annotated[int, c_uint32, "bytes", "Its size."]
    field_count: Annotated[int, c_uint32, "", "How many fields are described."]


class Table(_Record):
    """An array of records that a universe gives. Table NAME is what bpt_universe_NAME() reads."""

    name: Annotated[str, c_char_p, "", "Such as \"bodies\"."]
    record: Annotated[int, c_void_p, "", "What each row is. Its fields are all numbers."]


class Cartesian(_Record):
    """A place and a velocity on the scene's axes: the torus lies round y, and the flat skin in the plane y = 0, both centred on the origin. Multiply by the scale factor for proper lengths."""

    x: Annotated[float, c_double, "cells", "The comoving position."]
    y: Annotated[float, c_double, "cells", "The comoving position."]
    z: Annotated[float, c_double, "cells", "The comoving position."]
    v_x: Annotated[float, c_double, "cells/flip", "The comoving velocity; 0 for a row without one."]
    v_y: Annotated[float, c_double, "cells/flip", "The comoving velocity; 0 for a row without one."]
    v_z: Annotated[float, c_double, "cells/flip", "The comoving velocity; 0 for a row without one."]


class Image(_Record):
    """Where a picture goes, and how it is exposed. Its width and height are the view's."""

    _size: Annotated[int, c_uint32, "", "sizeof(bpt_image)."]
    channels: Annotated[int, c_uint32, "", "3 for RGB; 4 adds an alpha of 255."]
    exposure: Annotated[float, c_double, "stops", "Each doubles the light; 0 is the usual picture."]
    capacity: Annotated[int, c_uint64, "bytes", "The room at `pixels`: width * height * channels or more."]
    pixels: Annotated[int, c_void_p, "", "Receives the rows, top first, with nothing between them."]


class Target(_Record):
    """A place or a thing. It names the same one at every tick. Start from zeros. Fixed layout."""

    kind: Annotated[str, c_uint32, "", "A bpt_target_kind.", enums.TARGET_KINDS]
    id: Annotated[int, c_uint32, "", "Of the body, well or galaxy; BPT_NO_ID is the brightest galaxy."]
    star: Annotated[int, c_uint64, "", "A star's address in its galaxy; 0 is one that is worth a visit."]
    ring: Annotated[float, c_double, "turns", "A place's angle round the ring, or where a thing was last seen."]
    tube: Annotated[float, c_double, "turns", "Its angle round the tube."]


class Sighting(_Record):
    """A target at one moment."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_sighting) before the call."]
    fate: Annotated[str, c_uint32, "", "A bpt_fate.", enums.FATES]
    now: Annotated[Target, Target.raw, "", "Itself, or what it has merged into; \"none\" if it is absent."]
    position: Annotated[tuple[float, float, float], c_double * 3, "scene units", "Where that is drawn."]
    radius: Annotated[float, c_double, "scene units", "How large it is drawn, for a marker."]
    hidden: Annotated[bool, c_uint32, "", "1 if an opaque skin hides it from the view's camera."]
    _reserved: Annotated[int, c_uint32, "", ""]


class Pose(_Record):
    """Where a camera stands. With no target it closes in on the skin that it faces. Fixed layout."""

    target: Annotated[Target, Target.raw, "", "What it looks at and follows."]
    zoom: Annotated[float, c_double, "", "1 fits the universe, and doubling it halves what is seen. 0 is whatever suits the target, and with no heading or tilt chooses those too."]
    azimuth: Annotated[float, c_double, "degrees", "Its place round the universe's axis, without a target."]
    elevation: Annotated[float, c_double, "degrees", "Its height over the universe's plane, without a target."]
    heading: Annotated[float, c_double, "degrees", "How far it has turned round what it looks at."]
    tilt: Annotated[float, c_double, "degrees", "How far it leans from straight above that, 0 to 180."]
    pan_ring: Annotated[float, c_double, "turns", "How far it has panned from a followed thing, round the ring."]
    pan_tube: Annotated[float, c_double, "turns", "Likewise, round the tube."]
    height: Annotated[float, c_double, "cells", "How far above its target it looks."]


class Camera(_Record):
    """Start from bpt_camera_default(). The host may set any field at any time."""

    _size: Annotated[int, c_uint32, "", "sizeof(bpt_camera)."]
    width: Annotated[int, c_uint32, "pixels", "Of the picture."]
    height: Annotated[int, c_uint32, "pixels", "Of the picture."]
    following: Annotated[int, c_uint32, "", "Kept by aiming, to notice that the target has merged."]
    pose: Annotated[Pose, Pose.raw, "", "Where it stands, or will when its flight ends."]
    from_: Annotated[Pose, Pose.raw, "", "Where its flight began."]
    flown: Annotated[float, c_double, "", "How much of the flight is done, 0 to 1. It is 1 at rest."]
    flight_seconds: Annotated[float, c_double, "s", "The whole flight's; 0 suits it to the distance."]


class DrawnGalaxy(_Record):
    """A galaxy as a frame shows it."""

    id: Annotated[int, c_uint32, "", "Its central well's; its heir's, if the one asked for has merged."]
    morphology: Annotated[str, c_uint32, "", "A bpt_morphology.", enums.MORPHOLOGIES]
    position: Annotated[tuple[float, float, float], c_double * 3, "scene units", "Its centre. That of a galaxy that has merged slides into its heir's."]
    axis: Annotated[tuple[float, float, float], c_double * 3, "", "The unit normal of its disk, on the side that is away from the skin."]
    radius: Annotated[float, c_double, "scene units", "Holds nearly all its light: a camera should frame this."]
    light: Annotated[float, c_double, "", "Its points' mean colour times their area in scene units, before dust."]
    stars: Annotated[float, c_double, "", "How many stars it resolves into, remnants included."]


class Star(_Record):
    """A resolved star, at a view's moment."""

    galaxy: Annotated[int, c_uint32, "", "Its galaxy's id."]
    kind: Annotated[str, c_uint32, "", "A bpt_kind. A star that has died stays, as its remnant.", enums.KINDS]
    address: Annotated[int, c_uint64, "", "Within that galaxy."]
    position: Annotated[tuple[float, float, float], c_double * 3, "scene units", "Its centre."]
    radius: Annotated[float, c_double, "scene units", "Of the sphere that is drawn for it."]
    birth_mass: Annotated[float, c_double, "Suns", "Its mass when it was born."]
    mass: Annotated[float, c_double, "Suns", "Its mass now."]
    age_gyr: Annotated[float, c_double, "Gyr", "Since it was born."]
    lifetime_gyr: Annotated[float, c_double, "Gyr", "The age at which it dies; infinity for a brown dwarf."]
    temperature: Annotated[float, c_double, "K", "Of its surface."]
    luminosity: Annotated[float, c_double, "solar luminosities", "At all wavelengths."]
    solar_radii: Annotated[float, c_double, "", "Its true radius over the Sun's."]
    metals: Annotated[float, c_double, "", "The share of its mass, at birth."]


class Vertex(_Record):
    """A corner of the skin's mesh. Fixed layout: 32 bytes."""

    x: Annotated[float, c_float, "scene units", "Its place."]
    y: Annotated[float, c_float, "scene units", "Its place."]
    z: Annotated[float, c_float, "scene units", "Its place."]
    normal: Annotated[tuple[float, float, float], c_float * 3, "", "A unit vector, outward."]
    u: Annotated[float, c_float, "", "Its texture coordinates."]
    v: Annotated[float, c_float, "", "Its texture coordinates."]


class Window(_Record):
    """A rectangle of texture coordinates. It may cross the seams, within -1 to 2. Fixed layout."""

    u: Annotated[float, c_double, "", "Its first corner, and its sides."]
    v: Annotated[float, c_double, "", "Its first corner, and its sides."]
    width: Annotated[float, c_double, "", "Its first corner, and its sides."]
    height: Annotated[float, c_double, "", "Its first corner, and its sides."]


class SnapshotInfo(_Record):
    """What a snapshot says of itself."""

    _size: Annotated[int, c_uint32, "", "Set to sizeof(bpt_snapshot_info) before the call."]
    format: Annotated[int, c_uint32, "", "The version of its format."]
    physics: Annotated[int, c_uint32, "", "As bpt_universe_oldest_physics()."]
    tick: Annotated[int, c_uint32, "ticks", "When it was taken."]
    bytes: Annotated[int, c_uint64, "bytes", "Its length."]
    digest: Annotated[int, c_uint64, "", "As bpt_universe_digest(); see bpt_snapshot_inspect()."]
