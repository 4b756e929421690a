use std::io::Cursor;

use lifescope_core::clock::Instant;
use lifescope_core::geometry::{COORDINATE_LIMIT, Point};
use lifescope_core::library;
use lifescope_core::task::{self, Task};

use super::*;
use crate::{Rgb, THEMES, Tone};

const PLAIN: Colouring = Colouring { by_age: false, trails: false };

#[derive(PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Image {
    fn new(width: usize, palette: &[u8], indices: &[u8]) -> Self {
        let colours = palette.as_chunks().0;
        Self { width, pixels: indices.iter().map(|&index| Rgb(colours[usize::from(index)])).collect() }
    }

    fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }
}

fn request_for(pattern: Pattern) -> ImageRequest {
    ImageRequest { has_grid_lines: false, frame_time: Duration::from_millis(80), ..ImageRequest::new(pattern) }
}

fn gif(request: ImageRequest) -> impl Future<Output = Result<Vec<u8>, ExportError>> {
    super::gif(request, |_| true)
}

fn request(slug: &str) -> ImageRequest {
    request_for(library::find(slug).unwrap().pattern.clone())
}

fn still(request: ImageRequest) -> Image {
    let mut reader = png::Decoder::new(Cursor::new(task::finish(png(request)).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    Image { width: reader.info().width as usize, pixels: bytes.as_chunks().0.iter().copied().map(Rgb).collect() }
}

fn frames(request: ImageRequest) -> Vec<Image> {
    let decoder = gif::Decoder::new(Cursor::new(task::finish(gif(request)).unwrap())).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames = decoder.into_iter().map(Result::unwrap).inspect(|frame| assert_eq!(frame.delay, 8));
    frames.map(|frame| Image::new(frame.width.into(), frame.palette.as_ref().unwrap(), &frame.buffer)).collect()
}

#[test]
fn a_png_shows_each_cell_with_a_gap_and_round_corners() {
    for theme in &THEMES {
        let image = still(ImageRequest { scale: Some(20.0), theme, ..request("glider") });
        let (ink, glider) = (theme.colour(Tone::ALIVE), &library::find("glider").unwrap().pattern.cells);
        assert_eq!((image.width, image.pixels.len()), (140, 140 * 140));
        for (x, y) in (0..49).map(|cell| (cell % 7, cell / 7)) {
            let is_alive = glider.state(Point::new(x as i128 - 2, y as i128 - 2)) == 1;
            assert_eq!(image.at(20 * x + 10, 20 * y + 10), if is_alive { ink } else { theme.background });
        }
        let [corner, side, gap] = [image.at(61, 41), image.at(61, 50), image.at(60, 90)];
        assert_eq!([corner, side, gap], [theme.background, ink, theme.background]);
    }
}

#[test]
fn an_area_is_drawn_exactly_and_a_vast_one_as_densities() {
    let row = still(ImageRequest {
        area: Some(Rect { x: -1, y: 0, width: 3, height: 1 }),
        scale: Some(1.0),
        ..request("toad")
    });
    assert_eq!(row.pixels, [Tone::EMPTY, Tone::EMPTY, Tone::ALIVE].map(|tone| THEMES[0].colour(tone)));

    let far = COORDINATE_LIMIT - 2;
    let corners = lifescope_core::engine::Cells::from_points([Point::new(-far, -far), Point::new(far, far)]).unwrap();
    let everywhere = Rect { x: i128::MIN / 2, y: i128::MIN / 2, width: i128::MAX, height: i128::MAX };
    for area in [None, Some(everywhere)] {
        let image =
            still(ImageRequest { area, ..request_for(Pattern { cells: corners.clone(), ..Pattern::default() }) });
        let lit: Vec<Rgb> = image.pixels.into_iter().filter(|&pixel| pixel != THEMES[0].background).collect();
        assert!(lit.len() == 2 && lit.iter().all(|pixel| pixel.contrast(THEMES[0].background) > 3.0));
    }
}

#[test]
fn a_gif_is_one_period_and_has_no_seam() {
    for slug in ["block", "pulsar", "queen-bee-shuttle", "glider", "copperhead", "sir-robin", "brians-brain-glider"] {
        let preset = library::find(slug).unwrap();
        let (period, area) = (preset.period.unwrap() as usize, preset.pattern.cells.bounds().unwrap().grown(12));
        // The eye then follows each ship by whole pixels a generation, so a later start can be lined up.
        let scale = if period <= 10 { period } else { 2 };
        let looped = frames(ImageRequest { area: Some(area), scale: Some(scale as f64), ..request(slug) });
        assert_eq!(looped.len(), period, "{slug}");

        // The loop that starts a generation later ends on the frame that truly follows this one's last.
        let mut universe = preset.pattern.to_universe().unwrap();
        universe.advance(1).unwrap();
        let later = request_for(Pattern::from(&universe));
        let later = frames(ImageRequest { area: Some(area), scale: Some(scale as f64), ..later });
        universe.advance(period as u128 - 1).unwrap();
        let shift = universe.bounds().unwrap().corner() - area.grown(-12).corner();
        let (first, next) = (&looped[0], &later[period - 1]);
        let inner = |length: usize| 2 * scale..length - 2 * scale;
        for (x, y) in inner(first.width).flat_map(|x| inner(first.pixels.len() / first.width).map(move |y| (x, y))) {
            let moved = |at: usize, by: i128| (at as i128 + by) as usize;
            assert_eq!(first.at(x, y), next.at(moved(x, shift.x), moved(y, shift.y)), "{slug} at {x}, {y}");
        }
    }
}

#[test]
fn a_followed_spaceship_stays_whole_and_in_view() {
    let ink = THEMES[0].colour(Tone::ALIVE);
    for frame in frames(ImageRequest { scale: Some(3.0), colouring: PLAIN, ..request("glider") }) {
        assert_eq!(frame.pixels.iter().filter(|&&pixel| pixel == ink).count(), 5 * 9);
    }
}

#[test]
fn anything_else_runs_for_a_stated_time() {
    let length = |request| frames(ImageRequest { scale: Some(1.0), ..request }).len();
    assert_eq!(length(request("r-pentomino")), 120);
    assert_eq!(length(ImageRequest { footage: Footage::Generations(Some(7)), ..request("blinker") }), 7);
    assert_eq!(length(request_for(Pattern::read(b"o!").unwrap())), 120);
    // On a torus a glider repeats only once it is back where it began.
    assert_eq!(length(request_for(Pattern::read(b"x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!").unwrap())), 32);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_too_large_an_image_with_a_size_that_fits() {
    let refusal = |request| task::finish(gif(request)).unwrap_err();
    assert_eq!(refusal(request_for(Pattern::default())), ExportError::Empty);
    assert_eq!(refusal(ImageRequest { area: Some(Rect::centred(0, 5)), ..request("block") }), ExportError::Empty);
    for footage in [Some(0), Some(1001)].map(Footage::Generations) {
        assert!(matches!(refusal(ImageRequest { footage, ..request("block") }), ExportError::BadLength { .. }));
    }
    for (width, height) in [(0, 9), (9, 2049)] {
        let request = ImageRequest { size: Some(ImageSize { width, height }), ..request("block") };
        assert_eq!(refusal(request), ExportError::BadSize { longest_side: 2048 });
    }
    assert_eq!(
        refusal(ImageRequest { footage: Footage::Tour { speed: 9.0 }, ..request("block") }),
        ExportError::NoTour
    );
    let footage = Footage::Run { seconds: 1e30, speed: 1.0, drift: Velocity::STILL };
    assert!(matches!(refusal(ImageRequest { footage, ..request("block") }), ExportError::TooManyFrames { .. }));
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(refusal(ImageRequest { scale: Some(scale), ..request("block") }), ExportError::BadScale);
    }
    assert!(matches!(refusal(ImageRequest { scale: Some(1e300), ..request("block") }), ExportError::TooLarge { .. }));
    assert_eq!(frames(ImageRequest { scale: Some(1e-300), ..request("glider") }).len(), 4);
    assert_eq!(
        refusal(ImageRequest { scale: Some(500.0), ..request("block") }).to_string(),
        "the image would be 3,000 x 3,000 pixels, and the limit is 2,048 a side; a scale of 341 gives 2,046 x 2,046"
    );
}

#[test]
fn a_png_of_many_bands_shows_every_cell_where_it_is() {
    let pattern = library::find("acorn").unwrap().pattern.clone();
    let mut universe = pattern.to_universe().unwrap();
    universe.advance(1500).unwrap();
    let area = universe.bounds().unwrap();
    let image = still(ImageRequest { area: Some(area), scale: Some(2.0), ..request_for(Pattern::from(&universe)) });
    assert!(area.height > 200 && image.pixels.len() as i128 == 4 * area.width * area.height);
    for (index, &pixel) in image.pixels.iter().enumerate() {
        let cell = area.corner() + (Point::new((index % image.width) as i128, (index / image.width) as i128) >> 1);
        assert_eq!(pixel != THEMES[0].background, universe.is_alive(cell), "{cell:?}");
    }
}

#[test]
fn a_gif_keeps_its_world_and_its_frame_within_the_memory_limit() {
    let too_large = Err(ExportError::Limit(LimitError::TooLarge));
    let length = |request| task::finish(gif(request)).map(|bytes| bytes.len());
    let large_frame = |memory| ImageRequest {
        scale: Some(200.0),
        footage: Footage::Generations(Some(1)),
        memory,
        ..request("block")
    };
    assert_eq!(length(large_frame(6 << 20)), too_large);
    assert!(length(large_frame(12 << 20)).is_ok());

    let text = b"x = 3, y = 3, rule = B1/S1:P9000,9000\nbo$2bo$3o!";
    let growing = |area, memory| {
        let request = request_for(Pattern::read(text).unwrap());
        ImageRequest { area, scale: Some(0.01), footage: Footage::Generations(Some(400)), memory, ..request }
    };
    for area in [None, Some(Rect::centred(9, 9))] {
        assert_eq!(length(growing(area, 200_000)), too_large);
        assert!(length(growing(area, 2 << 20)).is_ok());
    }
}

#[test]
fn both_can_be_done_in_slices() {
    for mut task in [Task::new(png(request("pulsar"))), Task::new(gif(request("pulsar")))] {
        let slices = std::iter::repeat_with(|| task.work_until(Some(Instant::now()))).take_while(Option::is_none);
        assert!(slices.count() > 3);
    }
}

#[test]
fn hexagons_are_drawn_as_hexagons_in_their_states_colours() {
    let rule = "@RULE Hex\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:none\n@COLORS\n1 250 0 0\n2 0 250 0";
    let pattern = Pattern::read(format!("x = 2, y = 2, rule = Hex\nA$BA!\n{rule}").as_bytes()).unwrap();
    let image = still(ImageRequest { area: pattern.cells.bounds(), scale: Some(100.0), ..request_for(pattern) });
    let (red, green, blank) = (Rgb([250, 0, 0]), Rgb([0, 250, 0]), THEMES[0].background);
    assert_eq!((image.width, image.pixels.len() / image.width), (250, 203));
    assert_eq!([(100, 58), (50, 145), (150, 145), (200, 58)].map(|(x, y)| image.at(x, y)), [red, green, red, blank]);
    // The top corner is inside, and the corners of a square would not be.
    assert_eq!([(100, 9), (60, 14), (140, 14), (57, 58)].map(|(x, y)| image.at(x, y)), [red, blank, blank, red]);
    let ship = frames(ImageRequest { colouring: PLAIN, ..request("hexagonal-glider") });
    assert!(ship.len() == 4 && ship[0] != ship[1]);
}

fn glider_with(script: &str) -> ImageRequest {
    request_for(Pattern::read(format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!").as_bytes()).unwrap())
}

/// The columns and rows that have a pixel of this colour.
fn extent_of(image: &Image, colour: Rgb) -> Option<Rect> {
    let places = (0..image.pixels.len()).filter(|&index| image.pixels[index] == colour);
    let cells = places.map(|index| Point::new((index % image.width) as i128, (index / image.width) as i128));
    cells.map(|pixel| Rect::spanning(pixel, pixel)).reduce(Rect::union)
}

#[test]
fn a_picture_of_a_chosen_size_fits_the_pattern_or_centres_it() {
    let size = Some(ImageSize { width: 301, height: 140 });
    let ink = THEMES[0].colour(Tone::ALIVE);
    let fitted = still(ImageRequest { size, ..request("glider") });
    assert_eq!((fitted.width, fitted.pixels.len()), (301, 301 * 140));
    assert_eq!(extent_of(&fitted, ink), Some(Rect { x: 122, y: 41, width: 59, height: 59 }));
    let centred = still(ImageRequest { size, scale: Some(2.0), ..request("glider") });
    assert_eq!(extent_of(&centred, ink), Some(Rect { x: 148, y: 67, width: 6, height: 6 }));
}

#[test]
fn notes_are_drawn_where_they_belong_in_any_script_unless_they_are_left_out() {
    let script =
        r#"COLOR LABEL 255 255 0 LABELSIZE 40 LABEL 1 -2 20 "Hé Ω Ж の" COLOR POLY Lime POLYFILL 4 0 6 0 6 2 4 2 20"#;
    let area = Some(Rect { x: -4, y: -4, width: 12, height: 9 });
    let request = ImageRequest { area, scale: Some(20.0), ..glider_with(script) };
    let image = still(request.clone());
    assert_eq!(extent_of(&image, Rgb([0, 255, 0])), Some(Rect { x: 170, y: 90, width: 40, height: 40 }));
    let words = extent_of(&image, Rgb([255, 255, 0])).unwrap();
    assert!(words.width > 70 && Rect { x: 50, y: 38, width: 120, height: 24 }.encloses(words), "{words:?}");
    let bare = ImageRequest { area, scale: Some(20.0), ..self::request("glider") };
    assert!(still(ImageRequest { has_notes: false, ..request }) == still(bare));
}

#[test]
fn grid_lines_edges_and_a_files_colours_are_drawn() {
    let pattern =
        Pattern::read(b"#C [[ COLOR BACKGROUND White COLOR ALIVE 200 0 0 ]]\nx = 1, y = 1, rule = B3/S23:P3,3\no!");
    let request = ImageRequest { scale: Some(20.0), ..ImageRequest::new(pattern.unwrap()) };
    let image = still(request.clone());
    let theme = request.colours().theme;
    assert_eq!(
        [image.at(50, 50), image.at(30, 30), image.at(40, 30)],
        [Rgb([200, 0, 0]), Rgb([255; 3]), theme.grid_line()]
    );
    assert_eq!([image.at(19, 50), image.at(5, 50)], [theme.border(), theme.outside()]);
    assert_eq!(still(ImageRequest { has_file_colours: false, ..request }).at(30, 30), THEMES[0].background);
}

#[test]
fn icons_are_drawn_once_cells_have_room_for_them() {
    let rows = String::from_iter((0..7).map(|row| if row < 3 { "\"AAAAAAA\"\n" } else { "\"BBB....\"\n" }));
    let table =
        "@RULE Flags\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n2 0 250 0\n@ICONS\nXPM\n";
    let icon_with = |colours: &str, scale: f64| {
        let text = format!(
            "x = 1, y = 1, rule = Flags\nB!\n{table}/* size */\n\"7 7 3 1\"\n{colours}\n\". c #000000\"\n{rows}"
        );
        let pattern = Pattern::read(text.as_bytes()).unwrap();
        let image = still(ImageRequest { area: pattern.cells.bounds(), scale: Some(scale), ..request_for(pattern) });
        [(0.5, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(x, y)| image.at((x * scale) as usize, (y * scale) as usize))
    };
    let blank = THEMES[0].background;
    let green = Rgb([0, 250, 0]);
    assert_eq!(icon_with("\"A c #FF0000\"\n\"B c #0000FF\"", 29.0), [Rgb([255, 0, 0]), Rgb([0, 0, 255]), blank]);
    assert_eq!(icon_with("\"A c #FFFFFF\"\n\"B c #333333\"", 29.0), [green, blank.mix(green, 0.2), blank]);
    assert_eq!(icon_with("\"A c #FF0000\"\n\"B c #0000FF\"", 4.0), [green; 3]);
}

#[test]
fn a_tour_is_filmed_from_place_to_place_at_each_ones_generation() {
    // The glider is 100 cells on at generation 400.
    let script =
        r#"POI ZOOM 40 POISTOP POI X 100 Y 100 ZOOM 40 POIT 400 POISTOP POI ZOOM 40 POIT 0 POISTOP POITRANS 0"#;
    let size = Some(ImageSize { width: 56, height: 56 });
    let film =
        frames(ImageRequest { size, colouring: PLAIN, footage: Footage::Tour { speed: 30.0 }, ..glider_with(script) });
    let shows_glider = Vec::from_iter(film.iter().map(|frame| *frame == film[0]));
    let stretches = Vec::from_iter(shows_glider.chunk_by(|one, next| one == next).map(<[bool]>::len));
    let ink = THEMES[0].colour(Tone::ALIVE);
    assert_eq!(extent_of(&film[0], ink), Some(Rect { x: 22, y: 22, width: 12, height: 12 }));
    // A stay, a flight, and two stays that look the same.
    assert!(matches!(stretches[..], [31, 10..=40, 62..=66]), "{stretches:?}");
}

#[test]
fn a_run_follows_a_lone_ship_only_if_it_would_leave_the_picture() {
    // The first and the last frame, which are a whole number of periods apart.
    let ends = |pattern: &str, generations: f64| {
        let footage = Footage::Run { seconds: 0.16, speed: generations / 0.08, drift: Velocity::STILL };
        let area = Some(Rect::centred(40, 40));
        let request = request_for(Pattern::read(pattern.as_bytes()).unwrap());
        let [first, last] = <[Image; 2]>::try_from(frames(ImageRequest { footage, area, colouring: PLAIN, ..request }))
            .unwrap_or_else(|_| panic!("two frames"));
        (first, last)
    };
    let is_empty = |image: &Image| image.pixels.iter().all(|&pixel| pixel == THEMES[0].background);
    let glider = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!";
    let (first, last) = ends(glider, 400.0);
    assert!(first == last && !is_empty(&last));
    let (first, last) = ends(glider, 20.0);
    assert!(first != last && !is_empty(&last));
    let (first, last) = ends("#CXRLE Pos=0,0\nx = 9, y = 3\nbo5b2o$2bo4b2o$3o!", 400.0);
    assert!(first != last && !is_empty(&last));
}
