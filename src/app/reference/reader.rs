//! The open reference: a search and a list of articles, beside the one being read.

use bevy_egui::egui::{
    self, Align, Atom, AtomExt, Button, CentralPanel, Color32, Frame, Id, Key, Layout, Margin,
    Modal, Modifiers, Panel, RichText, ScrollArea, TextEdit, Ui, Vec2, style::ScrollAnimation,
};

use super::article::Game;
use super::book::Book;
use super::page;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};

const SIZE: Vec2 = Vec2::new(900.0, 640.0);
const LIST_WIDTH: f32 = 250.0;
const GUTTER: f32 = 20.0;
const INDENT: Vec2 = Vec2::new(6.0, 0.0);
const LONGEST_QUERY: usize = 80;

pub struct Reader {
    book: Book,
    game: Game,
    query: String,
    listed: Vec<usize>,
    page: usize,
    /// The pages that links were followed from.
    trail: Vec<usize>,
    /// The page has changed, so the list should scroll to it.
    turned: bool,
}

impl Reader {
    /// Opens on the article called `topic`, or else on a search for it.
    pub fn open(book: Book, game: Game, topic: &str) -> Self {
        let found = book.find(topic, game);
        let mut reader = Self {
            book,
            game,
            query: String::new(),
            listed: Vec::new(),
            page: 0,
            trail: Vec::new(),
            turned: true,
        };
        match found {
            Some(page) => reader.jump(page),
            None => {
                reader.query = topic.chars().take(LONGEST_QUERY).collect();
                reader.list();
            }
        }
        reader
    }

    /// Lists the contents, or what the query finds, and turns to the first.
    fn list(&mut self) {
        self.listed = if self.is_searching() {
            self.book.search(&self.query, self.game)
        } else {
            self.book.contents(self.game)
        };
        self.turn(self.listed.first().copied().unwrap_or(self.page));
    }

    fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    fn turn(&mut self, page: usize) {
        (self.page, self.turned) = (page, true);
    }

    /// Turns to a page that the list may not hold.
    fn jump(&mut self, page: usize) {
        if !self.listed.contains(&page) {
            self.game = self.book[page].game;
            self.query.clear();
            self.list();
        }
        self.turn(page);
    }

    /// Says whether it is still open.
    pub fn show(&mut self, context: &egui::Context) -> bool {
        let is_narrow = widgets::is_narrow(context);
        let border = if is_narrow { 44.0 } else { 80.0 };
        let size = SIZE.min(context.content_rect().size() - Vec2::splat(border));
        let shown = Modal::new(Id::new("reference"))
            .frame(theme::floating().inner_margin(16))
            .backdrop_color(Color32::from_black_alpha(150))
            .show(context, |ui| {
                ui.set_min_size(size);
                ui.set_max_size(size);
                let close = self.bar(ui);
                ui.add_space(6.0);
                let list = match is_narrow {
                    true => Panel::top("contents sheet").exact_size(0.3 * size.y),
                    false => Panel::left("contents").exact_size(LIST_WIDTH),
                };
                list.resizable(false)
                    .frame(Frame::new().inner_margin(Margin {
                        right: 10,
                        ..Margin::ZERO
                    }))
                    .show(ui, |ui| {
                        self.search_box(ui);
                        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                                self.rows(ui)
                            })
                        });
                    });
                let margin = Frame::new().inner_margin(Margin {
                    left: if is_narrow { 0 } else { GUTTER as i8 },
                    top: if is_narrow { 10 } else { 0 },
                    ..Margin::ZERO
                });
                CentralPanel::default()
                    .frame(margin)
                    .show(ui, |ui| self.article(ui));
                close
            });
        !(shown.inner || shown.should_close())
    }

    /// Says whether the player asked to close.
    fn bar(&mut self, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            if !widgets::is_narrow(ui) {
                let title = widgets::heading(ui, "Rules reference");
                ui.add_space(
                    LIST_WIDTH + GUTTER - title.rect.width() - ui.spacing().item_spacing.x,
                );
            }
            for game in [Game::Horde, Game::Dogfight] {
                if Control::new(game.name(), "List this game's rules.")
                    .selected(game == self.game)
                    .show(ui)
                {
                    self.game = game;
                    self.query.clear();
                    self.list();
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let close = Control::new("Close", "Escape does the same.")
                    .icon_only(icon::X)
                    .show(ui);
                let back =
                    Control::new("Back", "Return to the page that you followed a link from.")
                        .icon(icon::ARROW_LEFT)
                        .only_if(!self.trail.is_empty(), "You have not followed a link.");
                if back.show(ui)
                    && let Some(page) = self.trail.pop()
                {
                    self.jump(page);
                }
                close || ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F1))
            })
            .inner
        })
        .inner
    }

    fn search_box(&mut self, ui: &mut Ui) {
        for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                let row = self.listed.iter().position(|&page| page == self.page);
                let next = row.and_then(|row| self.listed.get(row.checked_add_signed(step)?));
                self.turn(next.copied().unwrap_or(self.page));
            }
        }
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("Search both games")
            .char_limit(LONGEST_QUERY)
            .margin(Margin::symmetric(8, 6))
            .desired_width(f32::INFINITY);
        let response = ui
            .add(field)
            .on_hover_text("Type any word. The up and down arrows step through the list.");
        if response.changed() {
            self.list();
        }
        // Typing always searches, unless Tab has taken the focus elsewhere. A keyboard on screen
        // would cover the page.
        if ui.memory(|memory| memory.focused().is_none())
            && !ui.input(egui::InputState::has_touch_screen)
        {
            response.request_focus();
        }
    }

    /// What a search found, or the contents with only the section being read unfolded.
    fn rows(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        if self.listed.is_empty() {
            widgets::note(ui, "Nothing matches. Try fewer words.");
        }
        let section = |page: usize| &self.book[page].section;
        let mut chosen = None;
        for pages in self.listed.chunk_by(|&a, &b| section(a) == section(b)) {
            let open = pages.contains(&self.page);
            if !self.is_searching() {
                let caret = if open {
                    icon::CARET_DOWN
                } else {
                    icon::CARET_RIGHT
                };
                let title = RichText::new(section(pages[0])).font(theme::bold(theme::BODY));
                if ui
                    .add(Button::selectable(false, title).right_text(caret))
                    .clicked()
                {
                    chosen = Some(pages[0]);
                }
            }
            for &page in pages.iter().filter(|_| open || self.is_searching()) {
                if self.row(ui, page) {
                    chosen = Some(page);
                }
            }
        }
        self.turned = false;
        if let Some(page) = chosen {
            self.turn(page);
        }
    }

    /// Says whether it was clicked.
    fn row(&self, ui: &mut Ui, page: usize) -> bool {
        let article = &self.book[page];
        let (title, selected) = (article.title.as_str(), page == self.page);
        let row = if self.is_searching() {
            let place = if article.game == self.game {
                &article.section
            } else {
                article.game.name()
            };
            Button::selectable(selected, title)
                .right_text(RichText::new(place).small().color(theme::MUTED))
        } else {
            Button::selectable(selected, (Atom::default().atom_size(INDENT), title))
        };
        let response = ui.add(row.truncate());
        if self.turned && selected {
            ui.scroll_to_rect_animation(response.rect.expand(40.0), None, ScrollAnimation::none());
        }
        response.clicked()
    }

    fn article(&mut self, ui: &mut Ui) {
        let article = &self.book[self.page];
        let scroll = ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
        let followed = scroll.show(ui, |ui| page::show(ui, article)).inner;
        if let Some(page) = followed.and_then(|name| self.book.find(&name, article.game)) {
            self.trail.push(self.page);
            self.jump(page);
        }
    }
}
