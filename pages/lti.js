// Handing back to a course site, after a registration or a choice of assignments.

if (document.getElementById("registered")) {
  (window.opener || window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

const answer = document.forms.namedItem("to-platform");
if (answer) answer.submit();

export {};
