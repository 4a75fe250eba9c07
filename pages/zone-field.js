// Helps with a field for a time zone: it offers those that the browser knows, and starts with the browser's own.

/**
 * @returns {string[]} Empty in a browser that does not tell.
 */
function knownZones() {
  const { supportedValuesOf } = /** @type {{supportedValuesOf?: (key: string) => string[]}} */ (Intl);
  return supportedValuesOf ? supportedValuesOf("timeZone") : [];
}

const field = document.querySelector("input[list=zones]");
if (field instanceof HTMLInputElement && field.list) {
  field.list.append(...knownZones().map((zone) => new Option(zone)));
  if (!field.value) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
