use super::*;

fn counts(pattern: &Pattern) -> Vec<String> {
    let area = pattern.cells.bounds().unwrap().grown(1);
    let cells = explain(&pattern.to_universe().unwrap(), area);
    cells.chunks(area.width as usize).map(|row| row.iter().map(|cell| cell.neighbours.to_string()).collect()).collect()
}

/// For the middle cell of three rows.
fn why(rule: &str, rows: &str) -> String {
    let pattern = Pattern::read(format!("x = 0, y = 0, rule = {rule}\n{rows}!").as_bytes()).unwrap();
    explain(&pattern.to_universe().unwrap(), Rect { x: 1, y: 1, width: 1, height: 1 })[0].reason(&pattern.rule)
}

#[test]
fn counts_neighbours() {
    assert_eq!(counts(&life(BLINKER)), ["12321", "11211", "12321"]);
    assert_eq!(counts(&life(BLOCK)), ["1221", "2332", "2332", "1221"]);
}

#[test]
fn gives_a_true_reason() {
    let reasons = [
        ("B3/S23", "o$bo", "1 neighbour: dies of underpopulation"),
        ("B3/S23", "3o$2o", "4 neighbours: dies of overpopulation"),
        ("B3/S23", "$3o", "2 neighbours: survives"),
        ("B3/S23", "3o", "3 neighbours: born by reproduction"),
        ("B3/S23", "2o", "2 neighbours: stays dead"),
        ("B36/S125", "3o$bo", "3 neighbours: dies, though it could survive with 2 or 5"),
        ("B2/S", "o$bo", "1 neighbour: dies, as no cell survives in this rule"),
        ("B2-a/S12", "2o", "2 neighbours in this arrangement: stays dead"),
        ("B2/S34H", "3o", "2 neighbours: born by reproduction"),
        ("W30", "o", "The three cells above are alive, dead, dead: born"),
        ("345/2/4", "$.A", "0 neighbours: starts to die of underpopulation"),
        ("345/2/4", "$.B", "Dying: gone in 2 generations, whatever its neighbours"),
        ("LifeHistory", "F$3A", "2 neighbours: dies, as it touches a wall"),
        ("B2/S0HHistory", "2.F$.A", "0 neighbours: survives"),
        ("B2/S0HHistory", "F$.A", "0 neighbours: dies, as it touches a wall"),
        ("B03/S23", "5bo", "0 neighbours: born; the background comes alive, so it will be blank"),
        ("B3/S23:P2,2", "o", "Outside the world: nothing lives here"),
    ];
    for (rule, rows, reason) in reasons {
        assert_eq!(why(rule, rows), reason);
    }
}

#[test]
fn predicts_what_the_engine_does() {
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAaA";
    let rules =
        ["B3/S23", "B2/S34H", "B13/S012V", "B2-a/S12", "B03/S23", "B0134/S2348", "345/2/4", "LifeHistory", "W30"];
    for rule in rules.into_iter().chain([map, "B2/S34HHistory", "B13/S012VHistory"]) {
        for edges in ["", ":P9,8", ":T9,8", ":T9+2,8", ":T0,6", ":K10*+1,8", ":K9,8*", ":C9,8", ":S9", ":T1,2"] {
            let (mut universe, area) =
                (soup(&format!("{rule}{edges}"), 12, 7).to_universe().unwrap(), Rect::centred(22, 21));
            for _ in 0..4 {
                let cells = explain(&universe, area);
                assert!(cells.iter().map(|cell| cell.is_alive).eq(places(area).map(|cell| universe.is_alive(cell))));
                universe.advance(1).unwrap();
                for (cell, place) in cells.iter().zip(places(area)) {
                    assert_eq!(cell.is_alive_next, universe.is_alive(place), "{rule}{edges} at {place:?}");
                }
            }
        }
    }
}

#[test]
fn an_absurd_area_gives_nothing() {
    let universe = Universe::new(Rule::default());
    for (width, height) in [(0, 5), (-1, -1), (1 << 100, 1 << 100)] {
        assert_eq!(explain(&universe, Rect { x: 0, y: 0, width, height }), []);
    }
}
