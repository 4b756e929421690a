//! What a world cannot do.

/// A limit that a world has met. The world is left as it was, or at the last generation that fitted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum LimitError {
    /// More memory would be needed than the world may take.
    #[error("the world is too large for the memory limit")]
    TooLarge,
    /// A cell would lie further than 2^120 from the origin.
    #[error("a cell is too far away: the limit is 2^120 from the origin")]
    TooFar,
    /// The generation would not fit in 128 bits.
    #[error("the generation would pass the limit of 2^128 - 1")]
    TooLate,
    /// HashLife was asked to run a world with edges.
    #[error("HashLife cannot run a world with edges; those run on tiles")]
    HashLifeWithEdges,
    /// HashLife was asked to run a rule with a wide neighbourhood, such as a cyclic one, or Larger than Life of a range over 8.
    #[error(
        "HashLife cannot run wide rules, such as cyclic ones, or Larger than Life and HROT with weights or a range over 8; those run on tiles"
    )]
    HashLifeWithRange,
    /// The rule turns empty space to another state, and the world is endless.
    #[error("this rule changes empty space, so it needs a world with edges, such as :T100,100")]
    EndlessSpace,
}
