"""The enums, as tuples of names. Written by `make generate` from the C headers; do not edit."""

# ruff: noqa
# fmt: off

from .names import Names

STATUSES = Names("status", ["ok", "error_argument", "error_state", "error_limit", "error_memory", "error_file", "error_snapshot", "error_not_found"])
PARAMETER_TYPES = Names("parameter_type", ["seed", "integer", "real", "switch", "choice"])
EPOCHS = Names("epoch", ["filling", "roaming", "expanding", "returning", "returned", "decaying", "dissipated"])
MILESTONES = Names("milestone", ["data_nova", "physical_nova", "spacetime", "final_well", "returned", "dissipated"])
FLIGHTS = Names("flight", ["none", "running", "landed"])
COMMAND_KINDS = Names("command_kind", ["push", "supernova", "add_gas", "add_body", "add_well"])
GALAXY_LABELS = Names("galaxy_label", ["quiet", "seyfert", "quasar", "feeding"])
EVENT_KINDS = Names("event_kind", ["milestone", "merger", "stars_born", "supernova", "planetary_nebula", "well_woke", "well_merger", "swallowed", "galaxy_merger", "body_added", "well_added", "gas_added"])
MORPHOLOGIES = Names("morphology", ["spiral", "barred", "irregular", "lenticular", "elliptical"])
KINDS = Names("kind", ["O", "B", "A", "F", "G", "K", "M", "brown_dwarf", "giant", "supergiant", "white_dwarf", "neutron_star", "stellar_well"])
PAINTING_FORMATS = Names("painting_format", ["png", "jpeg"])
PHASES = Names("phase", ["nova", "sort", "mergers", "move", "solve", "stars", "wells", "feedback", "galaxies"])
SHAPES = Names("shape", ["haze", "star", "glow", "shell", "ring", "disk", "spark", "well"])
POINT_KINDS = Names("point_kind", ["O", "B", "A", "F", "G", "K", "M", "brown_dwarf", "giant", "supergiant", "white_dwarf", "neutron_star", "stellar_well", "gas", "well", "proto_well", "data", "galaxy", "jet", "stream", "nebula", "field_star"])
ROLES = Names("role", ["merger", "supernova", "planetary_nebula", "disk", "pulsecore", "bang_flash", "bang_ring", "spark"])
COLOUR_BY = Names("colour_by", ["lineage", "kind"])
PACES = Names("pace", ["paced", "fixed", "flat_out"])
CUE_KINDS = Names("cue_kind", ["nova", "ending", "supernova", "galaxy_merger", "quasar"])
FIELD_TYPES = Names("field_type", ["u8", "i32", "u32", "i64", "u64", "f32", "f64", "char", "pointer", "record"])
READOUTS = Names("readout", ["epoch", "stars", "wells", "banner", "summary", "timings", "level"])
TARGET_KINDS = Names("target_kind", ["none", "place", "body", "well", "galaxy", "star"])
FATES = Names("fate", ["present", "merged", "absent"])
MODULES = Names("module", ["config", "commands", "step", "nova", "matter", "stars", "galaxies"])
