//! `lifescope render`: draws a pattern as a PNG, a GIF or a film.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use lifescope_core::count::parse_count;
use lifescope_core::format::Pattern;
use lifescope_core::task;
use lifescope_picture::export::{self, ExportError, Footage, ImageRequest, ImageSize};
use lifescope_picture::{Colouring, THEMES, Theme};

use super::advance::advance;
use super::output::OutputFile;
use super::progress::{interruptibly, progress_bar};
use super::source::PatternArguments;
use super::{CliError, with_advice};

const USUAL_DELAY: Duration = Duration::from_millis(100);
const USUAL_DELAY_OF_FILMED_TOUR: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// In generations a second, where a tour does not say.
const USUAL_SPEED_OF_TOUR: f64 = 30.0;
const PROGRESS_STEPS: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct RenderArguments {
    #[command(flatten)]
    source: PatternArguments,
    /// The file to write: .png for one generation, .gif or .mp4 for many, or - for a PNG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// For a PNG, generations to run first; for a GIF or a film, its length [default: one period, or else 120]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    gens: Option<u128>,
    /// Generations to run before a GIF or a film begins
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    skip: u128,
    /// Show the pattern's own tour, in a GIF or a film
    #[arg(long, conflicts_with_all = ["gens", "scale"])]
    tour: bool,
    /// The colours, by the name that the window gives them [default: the file's own, or else Aurora]
    #[arg(long, value_name = "NAME", value_parser = Theme::named)]
    theme: Option<&'static Theme>,
    /// In pixels, such as 1920x1080. The pattern is fitted in it [default: to suit the pattern]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<ImageSize>,
    /// Pixels a cell: 8, or 1/4 for four cells a pixel [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = parse_scale)]
    scale: Option<f64>,
    /// Milliseconds between frames [default: 100, or for a film of a tour 30 frames a second]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u16).range(20..))]
    delay: Option<u16>,
    /// Draw no grid lines, colours for age or trails
    #[arg(long)]
    plain: bool,
    /// Leave out labels, arrows, outlines, captions and the file's own colours
    #[arg(long)]
    no_notes: bool,
}

fn parse_size(text: &str) -> Result<ImageSize, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&pixels| pixels > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.map(|(width, height)| ImageSize { width, height }).ok_or("write a width and a height, such as 1920x1080")
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    let (pixels, cells) = text.split_once('/').unwrap_or((text, "1"));
    let scale = pixels.parse::<f64>().ok().zip(cells.parse::<f64>().ok()).map(|(pixels, cells)| pixels / cells);
    scale.filter(|scale| scale.is_finite() && *scale > 0.0).ok_or("write a number above 0, such as 8, 0.5 or 1/4")
}

#[derive(Clone, Copy, PartialEq)]
enum ImageFormat {
    Png,
    Gif,
    Mp4,
}

pub(super) fn render(arguments: &RenderArguments) -> Result<(), CliError> {
    let output = OutputFile::open(&arguments.output)?;
    let picked = match arguments.output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "gif" => Some(ImageFormat::Gif),
        Some(extension) if extension == "png" => Some(ImageFormat::Png),
        Some(extension) if extension == "mp4" => Some(ImageFormat::Mp4),
        _ => None,
    };
    let format = output.format(picked, ImageFormat::Png, ".png, .gif or .mp4")?;
    if arguments.tour && format == ImageFormat::Png {
        return Err(CliError::Refused("a PNG cannot hold a tour; use .mp4 or .gif".to_owned()));
    }
    let (mut universe, description) = arguments.source.open()?;
    let generations_before = match format {
        ImageFormat::Png => arguments.skip.saturating_add(arguments.gens.unwrap_or(0)),
        ImageFormat::Gif | ImageFormat::Mp4 => arguments.skip,
    };
    advance(&mut universe, generations_before)?;
    // The cells are taken over and not copied, since the world may fill the memory.
    let mut pattern = Pattern::lent_by(&universe, description);
    drop(universe);
    pattern.cells.collect_garbage();
    let request = request_for(pattern, arguments, format);
    if format == ImageFormat::Png {
        return output.save(|output| task::finish(export::write_png(request, output)).map_err(as_io_error));
    }
    let outcome = interruptibly(|stop| {
        let bar = progress_bar(PROGRESS_STEPS);
        let report = |share: f32| {
            bar.set_position((share * PROGRESS_STEPS as f32) as u64);
            !stop.load(Ordering::Relaxed)
        };
        output.save(|output| {
            let written = match format {
                ImageFormat::Mp4 => task::finish(export::write_mp4(request, output, report)),
                ImageFormat::Gif | ImageFormat::Png => task::finish(export::write_gif(request, output, report)),
            };
            written.map_err(as_io_error)
        })
    });
    match outcome.result {
        Err(_) if outcome.was_interrupted => Err(CliError::Interrupted("before the last frame".to_owned())),
        result => result,
    }
}

fn request_for(pattern: Pattern, arguments: &RenderArguments, format: ImageFormat) -> ImageRequest {
    let own_speed = pattern.description.notes.playback.rate.map(|rate| rate.per_second());
    let footage = if arguments.tour {
        Footage::Tour { speed: own_speed.unwrap_or(USUAL_SPEED_OF_TOUR) }
    } else {
        Footage::Generations(arguments.gens.map(|length| length.try_into().unwrap_or(u32::MAX)))
    };
    let usual_delay =
        if arguments.tour && format == ImageFormat::Mp4 { USUAL_DELAY_OF_FILMED_TOUR } else { USUAL_DELAY };
    ImageRequest {
        scale: arguments.scale,
        size: arguments.size,
        theme: arguments.theme.unwrap_or(&THEMES[0]),
        colouring: Colouring { by_age: !arguments.plain, trails: !arguments.plain },
        has_grid_lines: !arguments.plain
            && (arguments.no_notes || pattern.description.notes.colours.has_grid_lines != Some(false)),
        has_notes: !arguments.no_notes,
        has_file_colours: !arguments.no_notes && arguments.theme.is_none(),
        footage,
        frame_time: arguments.delay.map_or(usual_delay, |delay| Duration::from_millis(delay.into())),
        memory: arguments.source.memory.beside(&pattern.rule),
        ..ImageRequest::new(pattern)
    }
}

fn as_io_error(error: ExportError) -> io::Error {
    match error {
        ExportError::Limit(limit) => io::Error::other(with_advice(&limit)),
        error => io::Error::other(error),
    }
}
