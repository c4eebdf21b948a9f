// What covers the game while it loads, and once it cannot go on.

const part = (name) => document.querySelector(`#curtain ${name}`);
let isStopped = false;

export function showProgress(share) {
  part("progress").value = share;
}

export function raiseCurtain() {
  part("").hidden = !isStopped;
}

/** The first cause stays, since any others follow from it. */
export function stop(cause, action = "Reload") {
  if (isStopped) return;
  isStopped = true;
  part("p").textContent = cause;
  part("progress").hidden = true;
  Object.assign(part("button"), { hidden: false, textContent: action, onclick: () => location.reload() });
  part("").hidden = false;
  document.querySelector("main").hidden = true;
}
