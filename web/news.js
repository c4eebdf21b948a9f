// What the page has to tell the program: see `News` in `src/app/web/page.rs`.

const news = [];
let onWake = () => {};

export const wake = () => onWake();
export const takeNews = () => JSON.stringify(news.splice(0));

export function onNews(call) {
  onWake = call;
}

export function announce(item) {
  news.push(item);
  wake();
}
