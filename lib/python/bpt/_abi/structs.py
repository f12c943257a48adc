"""The structs. The C headers give the meaning and the unit of every field."""

from ctypes import c_char_p, c_double, c_float, c_uint32, c_uint64, c_void_p
from typing import Annotated

from . import enums
from .record import Record

u32 = Annotated[int, c_uint32]
u64 = Annotated[int, c_uint64]
f32 = Annotated[float, c_float]
f64 = Annotated[float, c_double]
f32x3 = Annotated[tuple[float, float, float], c_float * 3]
f64x3 = Annotated[tuple[float, float, float], c_double * 3]
flag = Annotated[bool, c_uint32]
text = Annotated[str, c_char_p]
address = Annotated[int, c_void_p]


class Host(Record):
    """What a host lends the library."""

    _size: u32
    threads: u32
    max_lanes: u32
    _reserved: u32
    _user: address
    _allocate: address
    _release: address
    _parallel_for: address


class Parameter(Record):
    """One row of the parameter table."""

    name: text
    unit: text
    help: text
    default_text: text
    choices: text
    minimum: f64
    maximum: f64
    type: Annotated[str, c_uint32, enums.PARAMETER_TYPES]
    _reserved: u32


class Body(Record):
    """A body of gas, stars and remnants."""

    id: u32
    flags: u32
    ring: f64
    tube: f64
    v_ring: f64
    v_tube: f64
    mass: f64
    gas: f64
    metals: f32
    spin: f32
    red: f32
    green: f32
    blue: f32
    cloud: u32


class Lot(Record):
    """Stars of one mass, born together in one body."""

    body: u32
    count: u32
    kind: Annotated[str, c_uint32, enums.KINDS]
    born_tick: u32
    mass: f64
    birth_mass: f64
    temperature: f32
    luminosity: f32
    metals: f32
    metal_free: flag


class Well(Record):
    """A well, or a site that still sleeps."""

    id: u32
    awake: flag
    ring: f64
    tube: f64
    v_ring: f64
    v_tube: f64
    mass: f64
    store: f64
    eddington: f64


class Galaxy(Record):
    """A central well with the bodies of its cloud."""

    well: u32
    cloud: u32
    bodies: u32
    label: Annotated[str, c_uint32, enums.GALAXY_LABELS]
    ring: f64
    tube: f64
    stars: u64
    star_mass: f64
    gas: f64
    formation_rate: f64
    well_mass: f64
    eddington: f64


class Event(Record):
    """Something that happened in a tick."""

    tick: u32
    kind: Annotated[str, c_uint32, enums.EVENT_KINDS]
    id: u32
    other: u32
    ring: f64
    tube: f64
    mass: f32
    count: u32


class Command(Record):
    """A change that acts as the universe steps on from `tick`."""

    tick: u32
    kind: Annotated[str, c_uint32, enums.COMMAND_KINDS]
    ring: f64
    tube: f64
    v_ring: f64
    v_tube: f64
    mass: f64
    radius: f64
    speed: f64
    metals: f32
    red: f32
    green: f32
    blue: f32
    count: u32
    tag: u32


class Scale(Record):
    """What a config fixes for the whole run."""

    _size: u32
    side: u32
    cloud_side: u32
    life_ticks: u32
    ring_radius: f64
    tube_radius: f64
    eccentricity: f64
    gravity: f64
    light_speed: f64
    gyr_per_tick: f64
    true_stars: f64
    drawn_stars: f64
    star_mult: f64
    cells_per_sun: f64


class Stats(Record):
    """The universe at one tick. Stars are drawn stars unless they are called true."""

    _size: u32
    tick: u32
    epoch: Annotated[str, c_uint32, enums.EPOCHS]
    bodies: u32
    lots: u32
    wells: u32
    well_sites: u32
    wells_feeding: u32
    first_star_tick: u32
    peak_tick: u32
    stars_born: u64
    metal_free_stars_born: u64
    stars_shining: u64
    kinds: Annotated[dict[str, int], c_uint64 * len(enums.KINDS), enums.KINDS]
    supernovae: u64
    planetary_nebulae: u64
    mergers: u64
    well_mergers: u64
    true_stars_born: f64
    true_stars_shining: f64
    suns_formed: f64
    metal_free_suns_formed: f64
    epoch_progress: f64
    age_gyr: f64
    scale_factor: f64
    vacuum_share: f64
    fade: f64
    heaviest_well: f64


class Ledger(Record):
    """Where the mass is. The last six add up to `initial + added`."""

    _size: u32
    _reserved: u32
    initial: f64
    added: f64
    gas: f64
    stars: f64
    remnants: f64
    wells: f64
    radiated: f64
    vacuum: f64


class HistoryRow(Record):
    """What happened in one tick of the life, and what stood at its end."""

    tick: u32
    bodies: u32
    wells: u32
    wells_feeding: u32
    stars_born: u64
    supernovae: u64
    suns_formed: f64
    metal_free_suns_formed: f64
    age_gyr: f64
    scale_factor: f64


class Timings(Record):
    """Wall-clock time spent stepping."""

    _size: u32
    ticks: u32
    phase_seconds: Annotated[dict[str, float], c_double * len(enums.PHASES), enums.PHASES]
    epoch_seconds: Annotated[dict[str, float], c_double * len(enums.EPOCHS), enums.EPOCHS]


class SnapshotInfo(Record):
    """What a snapshot says of itself."""

    _size: u32
    format: u32
    physics: u32
    tick: u32
    bytes: u64
    digest: u64


class Point(Record):
    """A square that faces the camera and adds its colour times its shape's tile."""

    x: f32
    y: f32
    z: f32
    size: f32
    red: f32
    green: f32
    blue: f32
    shape: Annotated[str, c_uint32, enums.SHAPES]


class PointSource(Record):
    """Where the point with the same index comes from."""

    id: u32
    index: u32
    kind: Annotated[str, c_uint32, enums.POINT_KINDS]
    luminosity: f32


class Sprite(Point):
    """A point that may lie in a plane of its own."""

    across: f32x3
    role: Annotated[str, c_uint32, enums.ROLES]
    along: f32x3
    id: u32


class LineVertex(Record):
    """One end of a line."""

    x: f32
    y: f32
    z: f32
    red: f32
    green: f32
    blue: f32


class Vertex(Record):
    """A vertex of the skin's mesh."""

    x: f32
    y: f32
    z: f32
    normal: f32x3
    u: f32
    v: f32


class View(Record):
    """The settings that, with the captured tick, decide a frame to the bit."""

    _size: u32
    colour_by: Annotated[str, c_uint32, enums.COLOUR_BY]
    glide: f64
    seconds: f64
    nova_seconds: f64
    point_budget: u32
    max_body_points: u32
    max_flashes: u32
    max_disks: u32
    comoving: flag
    host_draws_galaxies: flag
    max_brightness_gain: f64
    max_size_gain: f64
    pulsar_share: f64


class Counts(Record):
    """Numbers of items, one for each buffer."""

    points: u32
    sprites: u32
    line_vertices: u32


class Buffers(Record):
    """The memory that a frame is written to."""

    _size: u32
    capacity: Counts
    points: address
    sources: address
    sprites: address
    line_vertices: address


class Frame(Record):
    """All of a frame that is not in its buffers."""

    _size: u32
    tick: u32
    epoch: Annotated[str, c_uint32, enums.EPOCHS]
    written: Counts
    dropped: Counts
    skin_revision: u32
    scale: f32
    radius: f32
    skin_gain: f32
    skin_rim: f32x3
    skin_opacity: f32
    radiation_kelvin: f32
    mass_per_point: f32
    star_mult: f32


class Ray(Record):
    """A ray in the scene, and how many cells round its landing to search."""

    origin: f64x3
    direction: f64x3
    reach: f64


class Pick(Record):
    """What lies where a ray lands. `body` and `well` are `NO_ID` where there is none."""

    _size: u32
    body: u32
    well: u32
    _reserved: u32
    ring: f64
    tube: f64
    position: f64x3


class Window(Record):
    """A rectangle of the skin's texture coordinates."""

    u: f64
    v: f64
    width: f64
    height: f64


class Pacer(Record):
    """The settings and the clock of a pacer."""

    _size: u32
    pace: Annotated[str, c_uint32, enums.PACES]
    flips_per_second: f64
    max_ticks: u32
    last_tick: u32
    tick: u32
    _reserved: u32
    milestone_ticks: Annotated[dict[str, int], c_uint32 * len(enums.MILESTONES), enums.MILESTONES]
    glide: f64
    seconds: f64
    nova_seconds: f64


class Speed(Record):
    """How hard a host is working, averaged over two seconds."""

    physics_ms_per_pulse: f64
    drawing_ms: f64
    frames_per_second: f64
    busy: f64
    _wall_seconds: f64
    _physics_seconds: f64
    _drawing_seconds: f64
    _ticks: u32
    _frames: u32
