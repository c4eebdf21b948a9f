//! Runs the real window under Xvfb, and works it with xdotool's mouse and keyboard.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tempfile::TempDir;

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);
/// For all that a test does with its window, since a loop of short waits need never end.
const DEADLINE: Duration = Duration::from_secs(15 * 60);
const GLANCE: Duration = Duration::from_millis(20);
/// Longer than any frame, and shorter than an idle window's heartbeat.
const REST: Duration = Duration::from_secs(1);

/// Software rendering takes every core, so the windows take turns.
static ONE_WINDOW: Mutex<()> = Mutex::new(());

#[derive(Clone, Debug, Deserialize)]
pub struct Widget {
    pub label: String,
    pub role: String,
    pub at: (f32, f32),
    pub enabled: bool,
}

/// One frame, as the window describes it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Sight {
    pub frame: u64,
    pub screen: String,
    origin: (f32, f32),
    pub scale: f32,
    pub widgets: Vec<Widget>,
    /// Where the board is shown, and all of the table, in view or not.
    pub board: Area,
    pub table: Area,
    /// The pieces of the beat that is playing, and the cards and labels over the board.
    pub featured: Vec<Area>,
    pub floating: Vec<Area>,
    pub is_swarming: bool,
    /// The round of the swarm's latest turn, and the animation time that it has had.
    pub swarm_turn: (usize, f32),
}

/// Left, top, right and bottom, in pixels.
pub type Area = [f32; 4];

impl Sight {
    /// The enabled control or piece with exactly this label, ignoring an icon before it.
    pub fn control(&self, label: &str) -> Option<&Widget> {
        let matching = self.widgets.iter().filter(|widget| {
            let is_icon = |sign| ('\u{e000}'..='\u{f8ff}').contains(&sign);
            widget.enabled && widget.label.trim_start_matches(is_icon).trim() == label
        });
        matching.min_by_key(|widget| widget.role == "Label")
    }

    pub fn shows(&self, text: &str) -> bool {
        self.widgets
            .iter()
            .any(|widget| widget.label.contains(text))
    }

    /// The pixel of a point on the board.
    pub fn pixel(&self, x: f32, y: f32) -> (f32, f32) {
        (
            self.origin.0 + x * self.scale,
            self.origin.1 - y * self.scale,
        )
    }
}

struct Process(Child);

impl Process {
    fn finish(&mut self, what: &str, deadline: Instant) -> ExitStatus {
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < deadline, "{what} did not end in time");
            sleep(GLANCE / 4);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Window {
    game: Process,
    _server: Process,
    display: String,
    folder: TempDir,
    deadline: Instant,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// Starts the game with these arguments, in a home of its own that holds these settings.
    /// Without Xvfb and xdotool it says that the test is skipped, except in CI, where it fails.
    pub fn open(arguments: &[&str], settings: &str) -> Option<Self> {
        let turn = ONE_WINDOW.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((server, display)) = start_display() else {
            assert!(
                std::env::var_os("CI").is_none(),
                "CI needs Xvfb and xdotool"
            );
            // Past the test runner's capture, so that the skip is seen.
            let notice = b"skipped: a window test, which needs Xvfb and xdotool\n";
            std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
            return None;
        };
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.ron"), settings).unwrap();
        let mut window = Self {
            game: start_game(arguments, &display, folder.path()),
            _server: server,
            display,
            folder,
            deadline: Instant::now() + DEADLINE,
            _turn: turn,
        };
        window.greet();
        Some(window)
    }

    /// Kills the game, as a crash would, and starts it again in the same home.
    pub fn crash_and_reopen(&mut self, arguments: &[&str]) {
        self.game.0.kill().unwrap();
        self.game.0.wait().unwrap();
        std::fs::remove_file(self.report()).unwrap();
        self.game = start_game(arguments, &self.display, self.folder.path());
        self.greet();
    }

    /// There is no window manager to give it the keyboard.
    fn greet(&mut self) {
        self.wait("the first frames", |sight| sight.frame > 1);
        self.xdotool(&["search", "--name", "Empty Chair", "windowfocus"]);
    }

    pub fn home(&self) -> &Path {
        self.folder.path()
    }

    fn report(&self) -> PathBuf {
        self.home().join("sight.json")
    }

    pub fn look(&self) -> Sight {
        let text = std::fs::read_to_string(self.report()).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// Returns the first frame of which `holds` is true.
    pub fn wait(&mut self, what: &str, holds: impl Fn(&Sight) -> bool) -> Sight {
        let since = Instant::now();
        loop {
            let sight = self.look();
            let labels = || Vec::from_iter(sight.widgets.iter().map(|widget| &widget.label));
            assert!(
                Instant::now() < self.deadline,
                "out of time while waiting for {what}; saw {:?}",
                labels()
            );
            if holds(&sight) {
                return sight;
            }
            assert_eq!(
                self.game.0.try_wait().unwrap(),
                None,
                "the game ended before {what}"
            );
            assert!(
                since.elapsed() < PATIENCE,
                "never saw {what}; saw {:?}",
                labels()
            );
            sleep(GLANCE);
        }
    }

    pub fn wait_for(&mut self, text: &str) -> Sight {
        self.wait(text, |sight| sight.shows(text))
    }

    /// Waits until the control is there, enabled and at rest, and clicks it.
    pub fn click(&mut self, label: &str) {
        loop {
            let sight = self.wait(label, |sight| sight.control(label).is_some());
            let at = sight.control(label).unwrap().at;
            self.hover(at);
            if self
                .look()
                .control(label)
                .is_some_and(|control| control.at == at)
            {
                return self.act(&["click", "1"]);
            }
        }
    }

    pub fn click_at(&mut self, pixel: (f32, f32)) {
        self.hover(pixel);
        self.act(&["click", "1"]);
    }

    /// Points at a control, lets the window rest, and then presses and lets go as a hand does.
    pub fn click_after_a_rest(&mut self, label: &str) {
        let sight = self.wait(label, |sight| sight.control(label).is_some());
        self.hover(sight.control(label).unwrap().at);
        self.act(&[
            "sleep",
            "2.5",
            "mousedown",
            "1",
            "sleep",
            "0.1",
            "mouseup",
            "1",
        ]);
    }

    pub fn hover(&mut self, (x, y): (f32, f32)) {
        let (x, y) = (x.round(), y.round());
        // By way of the next pixel, because a pointer that does not move wakes nothing.
        let [beside, x, y] = [x + 1.0, x, y].map(|number| number.to_string());
        self.act(&["mousemove", &beside, &y, "mousemove", &x, &y]);
    }

    pub fn drag(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.hover(from);
        self.act(&["mousedown", "1"]);
        self.hover((from.0.midpoint(to.0), from.1.midpoint(to.1)));
        self.hover(to);
        self.act(&["mouseup", "1"]);
    }

    pub fn scroll_up(&mut self) {
        self.act(&["click", "4"]);
    }

    pub fn scroll_down(&mut self) {
        self.act(&["click", "5"]);
    }

    /// A drag that goes on until `let_go`.
    pub fn hold(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.hover(from);
        self.act(&["mousedown", "1"]);
        self.hover(to);
    }

    pub fn let_go(&mut self) {
        self.act(&["mouseup", "1"]);
    }

    /// Presses a key before the drag ends.
    pub fn drag_and_press(&mut self, from: (f32, f32), to: (f32, f32), key: &str) {
        self.hold(from, to);
        self.key(key);
        self.let_go();
    }

    /// A key as xdotool names it, such as `ctrl+z`.
    pub fn key(&mut self, key: &str) {
        self.act(&["key", key]);
    }

    pub fn type_text(&mut self, text: &str) {
        self.act(&["type", text]);
    }

    /// Clicks a control that exports a file, takes the name that it offers, and reads the file.
    pub fn export(&mut self, label: &str, name: &str) -> String {
        self.click(label);
        self.wait_for("File name");
        self.key("Return");
        self.wait_for(&format!("/{name}"));
        std::fs::read_to_string(self.home().join(name)).unwrap()
    }

    /// The frame under way may miss the input, the next takes it, and those after show what came
    /// of it. This waits for them, or until the window has stopped drawing.
    fn act(&mut self, arguments: &[&str]) {
        let before = self.look().frame;
        self.xdotool(arguments);
        let after = self.look().frame;
        let latest = Cell::new((after, Instant::now()));
        self.wait("a frame after the input", |sight| {
            if sight.frame != latest.get().0 {
                latest.set((sight.frame, Instant::now()));
            }
            let rests = sight.frame > before && latest.get().1.elapsed() > REST;
            sight.frame > after + 3 || rests
        });
    }

    fn xdotool(&self, arguments: &[&str]) {
        let xdotool = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .spawn();
        let what = format!("xdotool {arguments:?}");
        let deadline = self.deadline.min(Instant::now() + PATIENCE);
        let status = Process(xdotool.unwrap()).finish(&what, deadline);
        assert!(status.success(), "{what}");
    }
}

fn start_display() -> Option<(Process, String)> {
    Command::new("xdotool").arg("version").output().ok()?;
    let mut server = Command::new("Xvfb")
        .args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map(Process)
        .ok()?;
    let mut lines = BufReader::new(server.0.stdout.take()?).lines();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(lines.next()).ok());
    let number = receiver.recv_timeout(PATIENCE).expect("Xvfb hangs")?.ok()?;
    Some((server, format!(":{}", number.trim())))
}

fn start_game(arguments: &[&str], display: &str, home: &Path) -> Process {
    let game = Command::new(env!("CARGO_BIN_EXE_emptychair"))
        .args(arguments)
        .current_dir(home)
        .env("DISPLAY", display)
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_RUNTIME_DIR", home)
        .env("EMPTYCHAIR_HOME", home)
        .env("EMPTYCHAIR_INSPECT", home.join("sight.json"))
        .spawn();
    Process(game.unwrap())
}

#[test]
#[should_panic(expected = "sleep did not end in time")]
fn a_hung_tool_fails_its_test() {
    let hung = Command::new("sleep").arg("3600").spawn();
    Process(hung.unwrap()).finish("sleep", Instant::now());
}

#[test]
fn a_test_that_is_out_of_time_fails_though_its_window_answers() {
    let Some(mut window) = Window::open(&[], "(reduced_motion: true)") else {
        return;
    };
    window.deadline = Instant::now();
    let wait = std::panic::AssertUnwindSafe(|| window.wait("anything", |_| true));
    let failure = std::panic::catch_unwind(wait).unwrap_err();
    assert!(
        failure
            .downcast_ref::<String>()
            .unwrap()
            .starts_with("out of time")
    );
}
