//! Every job and its output pass through bytes. The owner's tests do the same with all of its messages.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;
use std::time::Duration;

use lifescope_analysis::BatchPlan;
use lifescope_core::engine::memory::DEFAULT_LIMIT as MEMORY;
use lifescope_core::format::{FileType, Pattern};
use lifescope_core::geometry::Point;
use lifescope_core::rule::{Rule, RuleResolver};
use lifescope_core::task;
use lifescope_picture::export::ImageRequest;
use lifescope_puzzle::making::{Draft, DraftGoal};
use lifescope_world::document::{Document, DocumentId, PasteMode, TurnOrFlip};
use lifescope_world::puzzle_link::{LinkedPuzzles, PuzzleLink};
use lifescope_world::store::testing::MockDisk;
use lifescope_world::store::{EntryFilter, EntryId, RetrievedEntries, Store, WorldCard};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::*;
use crate::owner::{HeldStamp, StampChange};

const GLIDER: &str = "bo$2bo$3o!";

pub(crate) fn through_bytes<T: Serialize + DeserializeOwned>(message: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(message).unwrap()).unwrap()
}

/// Remembers which jobs it has done.
#[derive(Default)]
struct RemoteWorker(HashSet<Discriminant<Job>>);

impl RemoteWorker {
    fn receive(&mut self, job: impl Into<Job>) -> Job {
        let job = through_bytes(&job.into());
        self.0.insert(discriminant(&job));
        job
    }

    fn run<J: ListedJob>(&mut self, job: J) -> J::Output {
        let result = task::finish(self.receive(job).run(&mut |_| {}));
        let JobReport::Ended(result) = through_bytes(&JobReport::Ended(result)) else { panic!() };
        J::output(result.unwrap())
    }
}

fn pattern(rle: &str) -> Pattern {
    Pattern::read(rle.as_bytes()).unwrap()
}

/// With all of it selected.
fn document(rle: &str) -> Document {
    let mut document = Document::new(DocumentId::first_in(0), pattern(rle)).unwrap();
    document.select_all().unwrap();
    document
}

#[test]
fn every_job_gives_its_result_through_bytes() {
    let mut worker = RemoteWorker::default();
    analyse(&mut worker);
    build(&mut worker);
    exchange(&mut worker);
    store(&mut worker);
    play(&mut worker);
    search(&mut worker);
    use_the_disk(&mut worker);
    assert_eq!(worker.0.len(), Job::COUNT);
}

fn analyse(worker: &mut RemoteWorker) {
    let memory = MEMORY;
    let mut glider = document(GLIDER);
    let verdict = worker.run(IdentifyPattern { copy: glider.copy(), past: None, memory });
    assert_eq!(verdict.identity.name, Some("Glider"));
    let ship = worker.run(FindShip { copy: glider.copy(), pointed_at: None, verdict: Some(Arc::new(verdict)), memory });
    assert!(ship.is_in(glider.universe()));
    assert_eq!(worker.run(TakeCensus { copy: glider.copy(), memory }).rows[0].identity.name, Some("Glider"));
    assert!(worker.run(FindSettlingTime { pattern: pattern("b2o$2o$bo!"), memory }) >= 1103);

    let mut block = document("2o$o!");
    block.go_to(5).unwrap();
    block.jump_until(None).unwrap();
    let area = block.universe().cells().bounds().unwrap();
    assert_eq!(worker.run(TraceAncestry { history: block.history(), area, selection: None, memory }).generation, 1);
    let samples = worker.run(block.replay());
    block.log.add(samples);
    assert_eq!(block.log.samples().count(), 6);
}

fn build(worker: &mut RemoteWorker) {
    let memory = MEMORY;
    let copy = document("2o$2o!").copy();
    let mut stamp = HeldStamp::new(1, Arc::new(pattern(GLIDER)));
    let piece = PieceToPlace::Stamp { stamp: stamp.clone(), centre: Point::new(-20, -22), mode: PasteMode::Or };
    let foresight = worker.run(PredictPlacement { copy: copy.clone(), piece: piece.clone(), memory });
    let PlacementPrediction::Seen { sides, outcome } = foresight else { panic!() };
    let proved = worker.run(RefinePrediction { sides: *sides, earlier: *outcome, memory });
    assert!(proved.describe().starts_with("Leaves nothing") && !proved.is_open());
    assert!(!worker.run(FindUsefulPlacements { copy: copy.clone(), piece, puzzle: None, memory }).is_empty());
    assert_eq!(worker.run(CopySelection { copy }).cells.population(), 4);

    let eater = HeldStamp::new(2, Arc::new(pattern("2o$obo$2bo$2b2o!")));
    let known = worker.run(StudyStamp { held: eater.clone(), rule: Rule::conway(), known: None });
    assert_eq!(worker.run(StudyStamp { held: eater, rule: Rule::conway(), known }).unwrap().routes.len(), 1);

    stamp.changes.push(StampChange::Turn(TurnOrFlip::FlipTopBottom));
    let turned = worker.run(StampAsPattern { held: stamp, rule: Rule::conway() });
    assert_eq!(turned.cells, pattern("3o$2bo$bo!").cells.moved(Point::new(-1, -1)).unwrap());
}

fn exchange(worker: &mut RemoteWorker) {
    let copy = document(GLIDER).copy();
    assert!(worker.run(WriteForClipboard { copy: copy.clone() }).text.contains(GLIDER));
    assert!(worker.run(WriteFile { pattern: copy.pattern.clone(), file_type: FileType::RLE }).ends_with(b"3o!\n"));
    let view = "0 0 0 0 4 800 600".parse().unwrap();
    let link = worker.run(MakeLink { pattern: copy.pattern.clone(), site: String::new(), view }).unwrap();
    let incoming = IncomingData::Pasted(Arc::new(link));
    let reading = |incoming| ReadIncomingData {
        incoming,
        resolver: RuleResolver::default(),
        shown_rule: Rule::conway(),
        memory: MEMORY,
    };
    let read = worker.run(ReadUsualData(reading(incoming)));
    assert!(matches!(read, Some(ReadResult::Link { pattern, .. }) if pattern.cells == copy.pattern.cells));
    let utf_16 = Vec::from_iter("\u{feff}3o!".encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [&b"x,y\n0,0\n1,0\n2,0"[..], b"#C Andr\xe9\n3o!", b"\xef\xbb\xbf3o!", &utf_16] {
        let job = reading(IncomingData::File { name: "row".to_owned(), path: None, bytes: bytes.to_vec().into() });
        assert!(worker.run(ReadUsualData(job.clone())).is_none());
        assert!(matches!(worker.run(job), ReadResult::File { pattern, .. } if pattern.cells.population() == 3));
    }

    let area = lifescope_core::geometry::Rect::centred(40, 40);
    assert!(
        worker
            .run(FindNearestObject { pattern: copy.pattern.clone(), area, wanted: WantedObject::Spaceship })
            .is_some()
    );
    let request = ImageRequest::new(Pattern::default());
    assert!(worker.run(MakeImage { kind: ImageKind::Gif, request, selected: Some(copy) }).starts_with(b"GIF"));
}

fn store(worker: &mut RemoteWorker) {
    let mut glider = document(GLIDER);
    let id = EntryId::new(Duration::from_secs(1), 1);
    let pack = PackWorld { history: glider.history(), id: id.clone(), old: None, card: WorldCard::default(), salt: 0 };
    let mut store = Store::default();
    store.keep_world(worker.run(pack));
    let mut disk = MockDisk::default();
    disk.carry_out(&store.take_transactions()[0]);
    let stored = disk.read(&EntryFilter::Prefix(String::new()));
    let unpacked = worker.run(UnpackWorld { id, retrieved: stored.clone(), memory: MEMORY }).unwrap();
    assert_eq!(unpacked.history.present.cells, glider.pattern().cells);

    let item = worker.run(MakeShelfItem { copy: glider.copy() });
    assert_eq!(item.pattern().name(), Some("Glider"));
    let held = vec![WorldInMemory { history: document("3o!").history(), card: WorldCard::default(), supersedes: None }];
    let zip = worker
        .run(WriteBackup {
            stored,
            held,
            shelf: vec![item],
            rules: Vec::new(),
            scripts: Vec::new(),
            puzzles: Vec::new(),
        })
        .bytes;
    let imported = worker.run(ImportArchive {
        zip,
        resolver: RuleResolver::default(),
        memory: MEMORY,
        now: Duration::ZERO,
        seed: 0,
    });
    assert_eq!((imported.worlds.len(), imported.shelf.len()), (2, 1));
}

fn play(worker: &mut RemoteWorker) {
    let draft = Draft { goal: DraftGoal::Travel, ..Draft::new(lifescope_core::geometry::Rect::centred(1, 9)) };
    let made = worker.run(MakePuzzle { world: pattern(GLIDER), draft });
    let file = made.keyed.puzzle.file_to_hand_back(&made.taken_away);
    let link = PuzzleLink { puzzles: LinkedPuzzles::Files(vec![file.clone()]), score_to_beat: None };
    assert!(worker.run(MakePuzzleLink { link, site: String::new() }).unwrap().starts_with("#puzzle/v1."));
    let read = worker.run(ReadPuzzle { source: PuzzleSource::File(Box::new(file)) }).unwrap();
    assert_eq!(worker.run(ReadPuzzleSet { files: vec![read.puzzle.file_to_hand_out()] })[0].key, read.key);
    assert_eq!(read.key, made.keyed.key);
    let verdict = worker.run(JudgeAnswer { puzzle: read.puzzle, answer: read.handed_back.unwrap() });
    assert_eq!((verdict.is_solved(), verdict.score), (true, Some(1)));
}

fn search(worker: &mut RemoteWorker) {
    let rule: Rule = "HighLife".parse().unwrap();
    assert!(worker.run(FindRuleProfile { rule: rule.clone() }).is_some());
    assert!(!worker.run(PickSurpriseRule { seed: 1 }).cells.is_empty());
    let mut search = worker.run(RestoreFinds { rule, retrieved: RetrievedEntries::default() }).unwrap().search;

    let mut plan = BatchPlan::new(&search, 1);
    let batch = plan.next_batch(&search).unwrap();
    plan.hand_in(worker.run(batch), &mut search);
    assert!(search.soups_run() > 0 && !search.finds().is_empty());
}

fn use_the_disk(worker: &mut RemoteWorker) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.rle");
    worker.run(SaveFile {
        path: path.clone(),
        contents: FileContents::Pattern(Box::new(pattern(GLIDER)), FileType::RLE),
    });
    assert!(
        matches!(&worker.run(LoadFiles { paths: vec![path.with_extension("gone"), path.clone()] })[..], [Err(_), Ok(IncomingData::File { name, .. })] if name == "glider.rle")
    );
    assert_eq!(worker.run(ListFolder { root: folder.path().to_owned() }).files.len(), 1);
    assert_eq!(worker.run(PreviewFile { path, resolver: RuleResolver::default() }).caption, "B3/S23");
}
