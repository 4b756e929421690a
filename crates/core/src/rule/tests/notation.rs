use crate::rule::life_like::NeighbourCounts;
use crate::rule::{NeighbourhoodBits, Parities, Rule, WHOLE_PATCH, named_rules};

const LIFE_AS_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn lives(rule: &Rule, patch: NeighbourhoodBits) -> bool {
    rule.patches().unwrap().is_stored_next(patch, Parities::EVEN)
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = ["B3/S23", "b3s23", "S23/B3", "s23b3", "B3/23", "23/B3", "3/S23", "23/3", "B33/S32", "2333"];
    let odd_ones = ["2 3 3 3", " b3 / s23 ", "Life", "B3/S23:T0,0", "23/3/2", "B3aceijknqry_S2-a2a3"];
    for text in spellings.into_iter().chain(odd_ones) {
        assert_eq!(rule(text), Rule::conway(), "{text}");
    }
    let map = rule(LIFE_AS_MAP);
    assert!((0..=WHOLE_PATCH).all(|patch| lives(&map, patch) == lives(&Rule::conway(), patch)));
}

#[test]
fn each_notation_has_one_canonical_spelling() {
    let cases = [
        ("B3", "B3/S"),
        ("/2", "B2/S"),
        ("1345", "B34/S12345"),
        ("day and night", "B3678/S34678"),
        ("b03s23", "B03/S23"),
        ("34/2h", "B2/S34H"),
        ("B4-qjrtwz/S2ceikn", "B4aceikny/S2-a"),
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2/S12V/3", "12/2/3V"),
        ("B3/S23History", "LifeHistory"),
        ("highlifehistory", "B36/S23History"),
        ("History", "LifeHistory"),
        ("DryLife", "B37/S23"),
        ("dry life history", "B37/S23History"),
        ("LeapLife:T9,9", "B2n3/S23-q:T9,9"),
        ("w30", "W30"),
        ("MAPAAD//w==", "MAPAAD//w"),
        ("MAPARYXfhZofugWaH7oaIDogA/5", "MAPARYXfhZofugWaH7oaIDogA/5"),
        ("MAPARYXfhZofugWaH7oaIDogA", "MAPARYXfhZofugWaH7oaIDogA"),
        (LIFE_AS_MAP, LIFE_AS_MAP),
        ("b2o4p/s23oh", "B2o4p/S23oH"),
        ("B2om3omp/S4-opH", "B2-p3/S4mH"),
        ("b3/s23super:t9", "LifeSuper:T9,9"),
        ("HighLife Investigator", "B36/S23Investigator"),
        ("jvn-32", "Nobili32"),
        ("Langton's ant", "Langtons-Ant"),
        ("wireworld:k8*,9", "WireWorld:K8*,9"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,m1,s34..58,b34..45,nm:t0,3", "R5,C0,M1,S34..58,B34..45,NM:T10,10"),
        ("R3,C2,S12,0,7-11,B8,20-27,N2", "R3,C0,S0,7-12,B8,20-27,N2"),
        ("R2,C3,S,B3,NM", "R2,C3,S,B3"),
        ("R2,C0,M1,S3,5-6,B3", "R2,C0,S2,4-5,B3"),
        ("r1,c3,s2,b3,nw1912a1001,013h", "R1,C3,S2,B3,NW1912A1001,013H"),
        ("R2,C0,S3,B4,NL:P5", "R2,C0,S3,B4,NL:P8,8"),
        ("2333:p6", "B3/S23:P6,6"),
        ("HighLife:T0,20", "B36/S23:T0,20"),
        ("Life:T10-13,20", "B3/S23:T10-3,20"),
        ("Life:T10,20+20", "B3/S23:T10,20"),
        ("Life:K10*+4,7", "B3/S23:K10*+1,7"),
        ("Life:K10,7+1", "B3/S23:K10,7*"),
        ("Life:c4,5", "B3/S23:C4,5"),
        ("Life:s9", "B3/S23:S9"),
    ];
    for (text, canonical) in cases {
        assert_eq!(rule(text).to_string(), canonical);
        assert_eq!(rule(canonical), rule(text));
    }
    for named in named_rules() {
        assert_eq!(rule(named.name).name(), Some(named.name));
    }
}

#[test]
fn the_hensel_shapes_cover_each_arrangement_once() {
    let mut times_born = [0; 512];
    for count in 1..8 {
        for (letter, example) in NeighbourCounts::of(&[]).shapes(count) {
            let rule = rule(&format!("B{count}{letter}/S"));
            assert!(lives(&rule, example));
            let born = (0..=WHOLE_PATCH).filter(|&patch| lives(&rule, patch));
            let arrangements = born.inspect(|&patch| times_born[usize::from(patch)] += 1).count();
            assert!([1, 2, 4, 8].contains(&arrangements), "{rule}");
        }
    }
    assert_eq!((times_born.iter().sum::<u32>(), times_born.iter().max()), (254, Some(&1)));
}

#[test]
fn the_hexagonal_letters_are_ortho_meta_and_para() {
    // Clockwise from the north, as bits of a patch.
    let ring = |cells: &str| {
        cells.bytes().zip([7, 3, 0, 1, 5, 8]).map(|(cell, bit)| NeighbourhoodBits::from(cell == b'1') << bit).sum()
    };
    let shapes = [
        "2o 110000",
        "2m 101000",
        "2p 100100",
        "3o 111000",
        "3m 110100",
        "3p 101010",
        "4o 111100",
        "4m 111010",
        "4p 110110",
    ];
    for (own, other) in shapes.into_iter().flat_map(|own| shapes.map(|other| (own, other))) {
        let (rule, twice) = (rule(&format!("B{}/SH", &own[..2])), other[3..].repeat(2));
        for turned in (0..6).map(|turn| &twice[turn..turn + 6]) {
            let mirrored = String::from_iter(turned.chars().rev());
            assert_eq!(
                [lives(&rule, ring(turned)), lives(&rule, ring(&mirrored))],
                [own == other; 2],
                "{own} {turned}"
            );
        }
    }
}

#[test]
fn a_refusal_quotes_the_rule_and_names_the_cause() {
    let cases = [
        ("", "empty"),
        ("B9/S23", "only 8"),
        ("B5/S2V", "only 4"),
        ("B2z/S", "2z"),
        ("B2-/S", "minus"),
        ("B2a/SH", "2a"),
        ("B2a/SV", "with V"),
        ("23/03/4", "B0"),
        ("23/3/257", "256"),
        ("3332", "out of order"),
        ("B3/B2", "twice"),
        ("NoSuchRule", "NoSuchRule.rule"),
        ("224", "totalistic code, write B3/S23"),
        ("M1,2,3", "16"),
        ("M3,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "0"),
        ("BBM:T9,10", "even"),
        ("2PCA4,1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "0"),
        ("B3/S23|B2/S34H", "alternates"),
        ("B3/S23|B03/S23", "B0"),
        ("B3/S23|/2/3", "different states"),
        ("B4/S23LE", "only 3"),
        ("B4/S456L:T9,10", "even"),
        ("R11/T3/C3/NM", "1 to 10"),
        ("R2,W1FFFFFFFF", "8 hexadecimal"),
        ("Criters", "did you mean Critters?"),
        ("Pedestrain Life", "did you mean Pedestrian Life?"),
        ("B3/S23é", "has \"é\" where it does not belong; did you mean B3/S23?"),
        ("B36\\S23", "did you mean B36/S23?"),
        ("B3/SO2", "did you mean B3/S02?"),
        ("HihgLife", "did you mean HighLife?"),
        ("wire wrld", "did you mean WireWorld?"),
        ("what/ever", "Conway's is written B3/S23"),
        ("W30Super", "Super over"),
        ("B03/S23Super", "B0"),
        ("R501,C0,S,B", "1 to 500"),
        ("R51,C0,S,B,NG", "limit of 50"),
        ("R1,C0,S9,B3", "outside 0 to 8"),
        ("R1,C0,S3-2,B3", "rising"),
        ("R1,C3,S3,B0", "B0"),
        ("R1,C0,S3", "no birth"),
        ("R2,C0,S3,B3,N@123", "6 hexadecimal"),
        ("R1,C0,S3,B3,NZ", "no such neighbourhood"),
        ("R1,C0,S3,B3:K9,9", "only :P"),
        ("MAPabc", "base64"),
        ("MAPéééé", "base64"),
        ("W256", "255"),
        ("B3/S23:K10*,10*", "one side"),
        ("B3/S23:T10+1,0", "endless"),
        ("B3/S23:S4,5", "square"),
        ("B3/S23:", "edges"),
        ("B3/S23:é", "edges"),
        ("B3/S23:P5,", "edges"),
        ("B3/S23:T2000000001", "limit"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_rule_may_be_as_long_as_the_limit_and_no_longer() {
    let padded = |length: usize| format!("B3/S2{}", "3".repeat(length - 5));
    assert_eq!(rule(&padded(1000)), Rule::conway());
    assert!(padded(1001).parse::<Rule>().unwrap_err().to_string().contains("limit of 1,000 bytes"));
    let table = format!("Table,{}", "0,".repeat(6000));
    assert!(table.parse::<Rule>().unwrap_err().to_string().contains("limit of 12,000 bytes"));
}

#[test]
fn other_programs_spellings_are_read() {
    for (written, same_as) in [
        ("b36s23", "B36/S23"),
        ("b2n3s23-q", "B2n3/S23-q"),
        ("b2s34h", "B2/S34H"),
        ("g4b2s345", "345/2/4"),
        ("r2b7t8s7t10", "R2,C0,M1,S7..10,B7..8,NM"),
        ("r2b0000c0s0001e0", "R2,C2,S6-9,B7-8"),
        ("g3r2b0000c0s0001e0z", "R2,C3,S0,6-9,B7-8"),
        ("xwireworld", "WireWorld"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "BBM"),
        ("456/4L", "b4/s456l"),
        ("R1,W6E", "W110"),
    ] {
        assert_eq!(rule(written), rule(same_as), "{written}");
    }
}
