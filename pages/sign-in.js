// Signing in by a personal link.

/**
 * A personal link carries the key after its `#`. Someone who is signed in already has to confirm it.
 * @returns {void}
 */
function signInFromPersonalLink() {
  const form = document.forms.namedItem("login");
  if (!form || !location.hash.startsWith("#jk_")) return;
  form.key.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname); // Keeps the key out of the browser's history.
  const isSignedIn = document.querySelector(".me") !== null;
  if (!isSignedIn) form.submit();
}

signInFromPersonalLink();
addEventListener("hashchange", signInFromPersonalLink);
