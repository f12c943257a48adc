// The parameters that decide a universe.
import { call, recordAt } from "./call.js";
import { bpt_parameter } from "./structs.js";

/**
 * Parameters by name. A seed from 2^53 up is a string or a bigint.
 * @typedef {Record<string, string | number | bigint | boolean>} Settings
 */

/** The parameter table. */
export const parameters = Array.from({ length: call.parameter_count() }, (_, index) =>
  recordAt(bpt_parameter, call.parameter_at(index)),
);

/**
 * Makes a C config with these settings for the length of a call.
 * @template R @param {Settings} settings @param {(config: number) => R} use
 */
export function withConfig(settings, use) {
  const config = call.config_create(null);
  try {
    for (const [name, value] of Object.entries(settings))
      if (typeof value === "number") call.config_set_number(config, name, value);
      else call.config_set(config, name, String(value));
    return use(config);
  } finally {
    call.config_destroy(config);
  }
}

/** @param {number} config @returns {Record<string, string>} */
export function settingsOf(config) {
  return Object.fromEntries(parameters.map(({ name }) => [name, call.config_get(config, name)]));
}

/**
 * The peak bytes of a whole run, without allocating them.
 * @param {Settings} settings
 */
export function estimateMemory(settings = {}) {
  return withConfig(settings, (config) => call.config_estimate_memory(config, null));
}

/**
 * Settings for bodies of one's own, whose masses add up to about `mass`.
 * @param {number} mass @param {Settings} settings Such as `span` and `model_level`.
 */
export function sandbox(mass, settings = {}) {
  return withConfig(settings, (config) => {
    call.config_sandbox(config, mass);
    return { ...settingsOf(config), ...settings };
  });
}
