use super::reference::SumsReference;
use super::*;

fn spelled(rule: &SumsReference) -> String {
    let list = |counts: &[i32]| Vec::from_iter(counts.iter().map(i32::to_string)).join(",");
    let ranges = |counts: &[i32]| {
        let runs = counts.chunk_by(|a, b| a + 1 == *b);
        Vec::from_iter(runs.map(|run| list(&[run[0], run[run.len() - 1]]).replace(',', "-"))).join(",")
    };
    let digit = |weight: &i32| format!("{:X}", if *weight < 0 { 8 - weight } else { *weight });
    let edges = rule.edges.map(|(wraps, width, height)| format!(":{}{width},{height}", if wraps { 'T' } else { 'P' }));
    let SumsReference { range, states, shape, .. } = rule;
    let (weights, edges) = (String::from_iter(rule.weights.iter().map(digit)), edges.unwrap_or_default());
    format!("R{range},C{states},S{},B{},N{shape}{weights}{edges}", ranges(&rule.survival), ranges(&rule.birth))
}

fn random_rule(random: &mut Random, shape: char, range: i128) -> SumsReference {
    let has_background = shape != 'W' && random.random_bool(0.2);
    let weights =
        (0..if shape == 'W' { (2 * range + 1).pow(2) } else { 0 }).map(|_| random.random_range(-1..=7)).collect();
    let states = if has_background { 2 } else { [2, 2, 3, 5, 256][random.random_range(0..5)] };
    let [width, height] = [0; 2].map(|_| 4 * range + random.random_range(0..110));
    let edges = [None, Some((true, width, height)), Some((false, width, height))][random.random_range(0..3)];
    let mut rule = SumsReference { range, states, shape, weights, birth: Vec::new(), survival: Vec::new(), edges };
    let most: i32 = rule.neighbours().iter().map(|&(_, weight)| weight.max(0)).sum();
    let stretch =
        |from: f64, to: f64| ((f64::from(most) * from) as i32).max(1)..=((f64::from(most) * to) as i32).max(1);
    rule.birth = has_background.then_some(0).into_iter().chain(stretch(0.28, 0.4)).collect();
    rule.survival = stretch(0.25, 0.5).chain(random.random_bool(0.5).then_some(most)).collect();
    rule
}

fn agrees(reference: &SumsReference, random: &mut Random, side: i128, generations: u128) {
    let (text, mut plain) = (spelled(reference), CellMap::new());
    let rule: Rule = text.parse().unwrap();
    let mut universe = world(&rule, &plain, None);
    for generation in 0..generations {
        // The second soup lands on a world that is running, and perhaps partly asleep.
        if generation % 5 == 0 {
            let area =
                Rect::centred(side, side).moved(Point::new(random.random_range(-9..9), random.random_range(-9..9)));
            let added = soup(random, area.intersection(rule.edges().area().grown(9)).unwrap(), 0.35);
            universe.paint(&tree(&added, &rule), BlendMode::Over).unwrap();
            plain.extend(added.into_iter().filter(|&(cell, _)| rule.edges().area().contains(cell)));
        }
        universe.advance(1).unwrap();
        plain = reference.step(&plain, generation);
        assert!(CellMap::from_iter(universe.cells().states()) == plain, "{text} at {generation}");
    }
}

#[test]
fn every_neighbourhood_agrees_with_counting_one_by_one() {
    let mut random = seeded(15);
    for shape in "MNC2+X*#BDHA3LGW".chars() {
        for range in [1, 2, 4, 9] {
            agrees(&random_rule(&mut random, shape, range), &mut random, 40, 8);
        }
    }
}

#[test]
fn counts_within_a_halo_agree_on_every_kernel_and_on_hashlife() {
    let mut random = seeded(19);
    for (shape, range) in "MMMMMMMNC+H#".chars().zip([2, 3, 4, 5, 6, 7, 8, 3, 8, 7, 5, 6]) {
        let reference = random_rule(&mut random, shape, range);
        let rule: Rule = spelled(&reference).parse().unwrap();
        let start = soup(&mut random, Rect::centred(50, 50).intersection(rule.edges().area()).unwrap(), 0.35);
        let expected = (0..7).fold(start.clone(), |plain, generation| reference.step(&plain, generation));
        let engines = [Engine::Tiles, Engine::HashLife];
        for &engine in &engines[..if reference.edges.is_some() { 1 } else { 2 }] {
            for kernel in kernel::Kernel::available() {
                let mut universe = world(&rule, &start, Some(engine));
                universe.use_kernel(kernel);
                universe.advance(7).unwrap();
                assert_eq!(universe.cells(), tree(&expected, &rule), "{rule} on {engine:?} with {}", kernel.name);
            }
        }
    }
}

#[test]
fn a_count_that_is_asked_about_at_random_fits_every_kernel() {
    let mut random = seeded(20);
    let [birth, survival] = [1, 0].map(|least| (least..=220).filter(|_| random.random_bool(0.5)).collect());
    let reference =
        SumsReference { range: 8, states: 2, shape: 'C', weights: Vec::new(), birth, survival, edges: None };
    let rule: Rule = spelled(&reference).parse().unwrap();
    let start = soup(&mut random, Rect::centred(50, 50), 0.6);
    let expected = tree(&reference.step(&start, 0), &rule);
    for kernel in kernel::Kernel::available() {
        let mut universe = world(&rule, &start, Some(Engine::Tiles));
        universe.use_kernel(kernel);
        universe.advance(1).unwrap();
        assert_eq!(universe.cells(), expected, "{}", kernel.name);
    }
}

#[test]
fn sums_of_every_width_and_ranges_past_a_tile_agree() {
    let mut random = seeded(16);
    for (shape, range, side) in [('M', 9, 30), ('G', 16, 40), ('+', 110, 30), ('3', 130, 200)] {
        let mut rule = random_rule(&mut random, shape, range);
        if range > 100 {
            rule.birth = vec![side as i32 / 2, side as i32 / 2 + 1];
            rule.survival = (1..=12).collect();
        }
        agrees(&rule, &mut random, side.min(60), 2);
    }
}

#[test]
fn life_as_larger_than_life_sleeps_and_wakes_like_life() {
    let cells = soup(&mut seeded(17), Rect::centred(150, 30), 0.35);
    let [mut life, mut larger] =
        ["B3/S23", "R1,C0,M1,S3..4,B3..3,NM"].map(|rule| world(&rule.parse().unwrap(), &cells, None));
    for generations in [1, 7, 200, 301] {
        life.advance(generations).unwrap();
        larger.advance(generations).unwrap();
        assert_eq!(life.cells(), larger.cells());
    }
    let mut wider = Universe::new("R9,C0,S2-3,B3".parse().unwrap());
    assert_eq!(wider.force_engine(Some(Engine::HashLife)), Err(LimitError::HashLifeWithRange));
}

#[test]
fn a_small_patch_wakes_the_tiles_that_it_reaches_from_anywhere_in_its_own() {
    let mut random = seeded(18);
    for (range, edges) in
        [(5, None), (11, None), (5, Some((true, 70, 55))), (9, Some((true, 70, 55))), (11, Some((false, 70, 55)))]
    {
        let most = (2 * range as i32 + 1).pow(2);
        let (birth, survival) = ((most / 16..most / 8).collect(), (most / 12..most / 4).collect());
        let reference = SumsReference { range, states: 2, shape: 'M', weights: Vec::new(), birth, survival, edges };
        let rule: Rule = spelled(&reference).parse().unwrap();
        for offset in (-24..24).step_by(3) {
            let area = Rect::centred(range + 1, range + 1).moved(Point::new(offset, random.random_range(-24..24)));
            let mut plain = soup(&mut random, area.intersection(rule.edges().area()).unwrap(), 0.5);
            let mut universe = world(&rule, &plain, None);
            for generation in 0..3 {
                universe.advance(1).unwrap();
                plain = reference.step(&plain, generation);
                assert!(
                    !plain.is_empty() && CellMap::from_iter(universe.cells().states()) == plain,
                    "{rule} in {area:?}"
                );
            }
        }
    }
}

#[test]
fn the_usual_shapes_take_the_same_work_at_any_range() {
    let taps = |range: u32, shape: char| {
        let rule: Rule = format!("R{range},C0,S,B,N{shape}").parse().unwrap();
        let crate::rule::SteppingMethod::Sums(sums) = rule.stepping() else { panic!() };
        sums::SumPlan::of(&rule, sums).taps[0].len()
    };
    for shape in "MN+X*#BDHA3LG".chars() {
        assert!(taps(50, shape) <= taps(24, shape) && taps(50, shape) <= 64, "{shape}: {}", taps(50, shape));
    }
    assert!(taps(200, 'C') <= 5 * 200);
}
