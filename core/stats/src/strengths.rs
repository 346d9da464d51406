//! Bradley–Terry strengths by maximum likelihood: one player beats another with odds of
//! e^(difference of strengths).

/// A game between two players, or one rater's part of it.
#[derive(Debug, Clone, Copy)]
pub struct Game {
    /// The two players, by their positions.
    pub players: [usize; 2],
    /// The second player's result: 1, 0, or a half for a tie.
    pub win: f64,
    /// How much the game counts.
    pub weight: f64,
}

/// The players' fitted Bradley–Terry strengths.
#[derive(Debug)]
pub struct Strengths {
    /// Natural logarithms that add up to 0.
    pub values: Vec<f64>,
    /// The inverse of the information matrix, up to a constant that no difference of its entries
    /// sees.
    sensitivity: Vec<Vec<f64>>,
}

/// Who has taken at least a tie from whom, directly or through others.
#[derive(Debug)]
pub struct Reachability(Vec<Vec<bool>>);

/// The players who can have a finite strength, and where the others stand.
#[derive(Debug)]
pub struct League {
    /// The largest set of players who all reach each other. Empty if no two do.
    pub members: Vec<usize>,
    /// Those outside it who never lost to it or tied with it.
    pub unbeaten: Vec<usize>,
    /// Those outside it who never took so much as a tie from it.
    pub winless: Vec<usize>,
}

impl Strengths {
    /// Fits the strengths by maximum likelihood.
    ///
    /// # Procedure
    ///
    /// Damped Newton steps start from equal strengths, and stop below 10⁻¹¹ or after 200.
    ///
    /// # Edge cases
    ///
    /// The strengths are finite only if every player reaches every other: see
    /// [`Reachability::leagues`].
    pub fn fit(players: usize, games: &[Game]) -> Self {
        let wins = win_matrix(players, games);
        let mut values = vec![0.0; players];
        let mut sensitivity = Vec::new();
        for _ in 0..200 {
            let mut surplus = vec![0.0; players];
            // The constant fixes the sum of the strengths, which the games leave open.
            let mut information = vec![vec![1.0; players]; players];
            for a in 0..players {
                for b in (0..players).filter(|b| *b != a) {
                    let played = wins[a][b] + wins[b][a];
                    let chance = chance_of_winning(values[a] - values[b]);
                    surplus[a] += wins[a][b] - played * chance;
                    information[a][a] += played * chance * (1.0 - chance);
                    information[a][b] -= played * chance * (1.0 - chance);
                }
            }
            sensitivity = inverse(information);
            let steps: Vec<f64> = sensitivity
                .iter()
                .map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum())
                .collect();
            let longest = steps
                .iter()
                .fold(0.0, |longest: f64, step| longest.max(step.abs()));
            // A full step of Newton's method can overshoot where one player nearly always wins.
            let damping = longest.max(1.0);
            for (value, step) in values.iter_mut().zip(steps) {
                *value += step / damping;
            }
            if longest < 1e-11 {
                break;
            }
        }
        Self {
            values,
            sensitivity,
        }
    }

    /// The chance that the second of two players wins.
    pub(crate) fn chance(&self, [first, second]: [usize; 2]) -> f64 {
        chance_of_winning(self.values[second] - self.values[first])
    }

    /// The strengths' covariance, were the games independent and never tied.
    pub(crate) fn inverse_information(&self) -> Vec<Vec<f64>> {
        let players = self.values.len() as f64;
        let mut matrix = self.sensitivity.clone();
        for entry in matrix.iter_mut().flatten() {
            *entry -= 1.0 / (players * players);
        }
        matrix
    }

    /// How far one game's surprise moves a player's strength.
    pub fn influence(&self, game: &Game, player: usize) -> f64 {
        let [first, second] = game.players;
        let surprise = game.win - self.chance(game.players);
        game.weight
            * surprise
            * (self.sensitivity[player][second] - self.sensitivity[player][first])
    }
}

impl Reachability {
    /// Finds who reaches whom through wins and ties.
    pub fn new(players: usize, games: &[Game]) -> Self {
        let wins = win_matrix(players, games);
        Self::closure(players, |a, b| wins[a][b] > 0.0)
    }

    /// Finds who has met whom, directly or through others, whatever the result.
    pub fn of_meetings(players: usize, games: &[Game]) -> Self {
        let wins = win_matrix(players, games);
        Self::closure(players, |a, b| wins[a][b] + wins[b][a] > 0.0)
    }

    fn closure(players: usize, is_linked: impl Fn(usize, usize) -> bool) -> Self {
        let mut reaches: Vec<Vec<bool>> = (0..players)
            .map(|a| (0..players).map(|b| a == b || is_linked(a, b)).collect())
            .collect();
        for middle in 0..players {
            let onward = reaches[middle].clone();
            for row in reaches.iter_mut().filter(|row| row[middle]) {
                for (reached, is_onward) in row.iter_mut().zip(&onward) {
                    *reached |= is_onward;
                }
            }
        }
        Self(reaches)
    }

    /// Whether `a` reaches `b`, and `b` has no way back.
    pub fn is_above(&self, a: usize, b: usize) -> bool {
        self.0[a][b] && !self.0[b][a]
    }

    /// Finds the largest league. With none, the unbeaten are those whom nobody is above.
    pub fn largest_league(&self) -> League {
        let players = 0..self.0.len();
        let mut members = Vec::new();
        for league in self.leagues() {
            if league.len() > members.len().max(1) {
                members = league;
            }
        }
        let has_beaten = |a: usize| players.clone().any(|b| self.is_above(a, b));
        let was_beaten = |a: usize| players.clone().any(|b| self.is_above(b, a));
        let is_unbeaten = |&a: &usize| match members.first() {
            Some(&member) => self.is_above(a, member),
            None => has_beaten(a) && !was_beaten(a),
        };
        let is_winless = |&a: &usize| match members.first() {
            Some(&member) => self.is_above(member, a),
            None => was_beaten(a) && !has_beaten(a),
        };
        League {
            unbeaten: players.clone().filter(is_unbeaten).collect(),
            winless: players.clone().filter(is_winless).collect(),
            members,
        }
    }

    /// The sets of players who all reach each other, in the order of their first players.
    pub fn leagues(&self) -> Vec<Vec<usize>> {
        let players = self.0.len();
        let mut leagues = Vec::new();
        for a in 0..players {
            let league: Vec<usize> = (0..players)
                .filter(|&b| self.0[a][b] && self.0[b][a])
                .collect();
            if league[0] == a {
                leagues.push(league);
            }
        }
        leagues
    }
}

fn win_matrix(players: usize, games: &[Game]) -> Vec<Vec<f64>> {
    let mut wins = vec![vec![0.0; players]; players];
    for game in games {
        let [first, second] = game.players;
        wins[second][first] += game.weight * game.win;
        wins[first][second] += game.weight * (1.0 - game.win);
    }
    wins
}

fn chance_of_winning(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// By Gauss–Jordan elimination, which a positive definite matrix lets do without pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        for entry in &mut pivot_row {
            *entry /= divisor;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            for (entry, from_pivot) in row.iter_mut().zip(&pivot_row) {
                *entry -= factor * from_pivot;
            }
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(players: [usize; 2], win: f64) -> Game {
        Game {
            players,
            win,
            weight: 1.0,
        }
    }

    #[test]
    fn a_chain_of_players_differs_by_each_links_log_odds() {
        let games = [game([0, 1], 0.75), game([1, 2], 0.999)];
        let values = Strengths::fit(3, &games).values;
        assert!((values[1] - values[0] - libm::log(3.0)).abs() < 1e-9);
        assert!((values[2] - values[1] - libm::log(999.0)).abs() < 1e-9);
        assert!(values.iter().sum::<f64>().abs() < 1e-9);
    }

    #[test]
    fn an_influence_is_the_change_that_a_little_more_of_the_game_makes() {
        let mut games = [
            game([0, 1], 1.0),
            game([0, 1], 0.2),
            game([1, 2], 0.4),
            game([2, 0], 0.5),
        ];
        let before = Strengths::fit(3, &games);
        let expected = before.influence(&games[0], 2);
        games[0].weight += 1e-6;
        let change = (Strengths::fit(3, &games).values[2] - before.values[2]) / 1e-6;
        assert!(
            expected.abs() > 1e-3 && (change - expected).abs() < 1e-6,
            "{change} and {expected}"
        );
    }

    #[test]
    fn an_unbeaten_player_and_strangers_are_leagues_of_their_own() {
        let games = [game([0, 1], 0.5), game([1, 2], 1.0), game([3, 4], 0.5)];
        let reach = Reachability::new(5, &games);
        assert_eq!(reach.leagues(), [vec![0, 1], vec![2], vec![3, 4]]);
        assert!(reach.is_above(2, 0) && !reach.is_above(2, 3));
        assert_eq!(
            Reachability::of_meetings(5, &games).leagues(),
            [vec![0, 1, 2], vec![3, 4]]
        );
    }
}
