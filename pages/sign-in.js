// Signing in by a personal link.

/**
 * A personal link carries the key after its `#`. If someone else is signed in, the server asks before it goes on.
 * @returns {void}
 */
function signInFromPersonalLink() {
  const form = document.forms.namedItem("login");
  if (!form || !location.hash.startsWith("#jk_")) return;
  form.key.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname); // Keeps the key out of the browser's history.
  form.by_link.value = "1";
  form.submit();
}

signInFromPersonalLink();
addEventListener("hashchange", signInFromPersonalLink);
