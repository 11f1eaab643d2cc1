package doom

import (
	"slices"

	"cellblock/internal/game"
	"cellblock/level"
)

// The kinds that actions spawn.
const (
	lostSoul level.Kind = "lost-soul"
	vileFire level.Kind = "arch-vile-fire"
	bfgBlast level.Kind = "bfg-blast"
)

// A monster is a row of the bestiary, from which its states are made.
type monster struct {
	number int
	kind   level.Kind
	sprite string
	build
	gait
	voice

	melee, ranged attack
	pain          string // a script
	// The poses of its death, the last of which stays, and of its death by overkill. Being raised is its death backwards.
	death, burst string
	dying        float64 // tics to each of those; 0 is 5

	traits          game.ActorDef // whatever else it has
	flies, unraised bool
	dies            game.Sequence // in place of death
	more            game.States
}

type build struct {
	health               int
	radius, height, mass float64
	flinch               float64 // out of 256
}

// A gait is poses that are each shown for two strides.
type gait struct {
	poses        string
	stride, tics float64
	footfalls    string // the sounds of its steps, spread evenly through the poses
}

// A voice is the names of sounds, any one of which may be chosen.
type voice struct{ wakes, roams, hurts, expires string }

// An attack is a script, and perhaps another that then goes round until something ends it.
type attack struct {
	script, again string
	actions       []game.Action
	each          game.Action // on every tick of again

	beyond, within float64 // as in game.Attack, in units
	keen           bool    // distance puts it off half as much
	most           float64 // the most that it is put off, out of 256; 0 is 200
}

func does(script string, actions ...game.Action) attack {
	return attack{script: script, actions: actions}
}

func (a attack) then(again string) attack {
	a.again = again
	return a
}

func (a attack) keenly() attack {
	a.keen = true
	return a
}

const meleeReach = 48 * unit // from a monster's middle to its foe's side

func blow(damage, dice int, sound string) game.Shot {
	return game.Shot{Melee: true, Damage: damage, Dice: dice, Reach: meleeReach + 8*unit, HitSound: sound}
}

// gunfire is bullets of 3 to 15 damage.
func gunfire(count int, sound string) game.Action {
	shot := pellets(count, 22.4, sound)
	shot.Damage, shot.Dice = 3, 5
	return game.Fire(shot)
}

// fireball is thrown, twice as fast as an imp's on the hardest skill, unless the foe is near enough for a blow.
func fireball(kind game.Missile, damage int, speed float64, near game.Shot) game.Action {
	shot := missile(kind, damage, speed, "FIRSHT")
	shot.FastSpeed = 20 * perTic
	return game.IfWithin(meleeReach, game.Fire(near), game.Fire(shot))
}

// volley is two of a mancubus's balls, each some degrees to the left of its foe.
func volley(first, second float64) game.Action {
	a, b := missile(mancubusBall, 8, 20, "FIRSHT"), missile(mancubusBall, 8, 20, "")
	a.Aside, b.Aside = first*degree, second*degree
	return game.All(game.Fire(a), game.Fire(b))
}

func monsters() []monster {
	type traits = game.ActorDef
	zombies := voice{"POSIT1 POSIT2 POSIT3", "POSACT", "POPAIN", "PODTH1 PODTH2 PODTH3"}
	claws := does("EF8 G6!", fireball(impBall, 3, 10, blow(3, 8, "CLAW")))
	hurls := does("EF8 G8!", fireball(baronBall, 8, 15, blow(10, 8, "CLAW")))
	bite := does("E8! F8 G8!", sound("SGTATK"), game.Fire(blow(4, 10, "")))
	demons := voice{"SGTSIT", "DMACT", "DMPAIN", "SGTDTH"}
	rockets := does("E6 F12! E12 F12! E12 F12!", slices.Repeat([]game.Action{game.Fire(missile(rocket, 20, 20, "RLAUNC"))}, 3)...).keenly()
	rockets.most = 160
	charge := does("C10* D4*!", sound("SKLATK")).then("CD4*").keenly()
	charge.each = game.Swoop(20*perTic, game.Shot{Damage: 3, Dice: 8})
	shoulders := does("J10* K10! K10", revenantFires()).keenly()
	shoulders.beyond = 196
	flames := does("G10*! H8*! IJKLMN8* O8*! P20*", sound("VILATK"), lightFire, blastFoe)
	flames.within = 1088
	return []monster{
		{
			number: 3004, kind: "zombie", sprite: "POSS", build: build{20, 20, 56, 100, 200}, gait: gait{"ABCD", 8, 4, ""}, voice: zombies,
			ranged: does("E10 F8*! E8", gunfire(1, "PISTOL")),
			pain:   "G6", death: "HIJKL", burst: "MNOPQRSTU", traits: traits{Drops: "clip"},
		},
		{
			number: 9, kind: "sergeant", sprite: "SPOS", build: build{30, 20, 56, 100, 170}, gait: gait{"ABCD", 8, 3, ""}, voice: zombies,
			ranged: does("E10 F10*! E10", gunfire(3, "SHOTGN")),
			pain:   "G6", death: "HIJKL", burst: "MNOPQRSTU", traits: traits{Drops: "shotgun"},
		},
		{
			number: 65, kind: "chaingunner", sprite: "CPOS", build: build{70, 20, 56, 100, 170}, gait: gait{"ABCD", 8, 3, ""}, voice: zombies,
			ranged: does("E10", gunfire(1, "SHOTGN"), game.KeepFiring(40.0/256)).then("FE4*! F1!"),
			pain:   "G6", death: "HIJKLMN", burst: "OPQRST", traits: traits{Drops: "chaingun"},
		},
		{
			number: 84, kind: "officer", sprite: "SSWV", build: build{50, 20, 56, 100, 170}, gait: gait{"ABCD", 8, 3, ""}, voice: voice{"SSSIT", "POSACT", "POPAIN", "SSDTH"},
			ranged: does("E10", gunfire(1, "SHOTGN"), gunfire(1, "SHOTGN"), game.KeepFiring(40.0/256)).then("F10 G4*! F6 G4*! F1!"),
			pain:   "H6", death: "IJKLM", burst: "NOPQRSTUV", traits: traits{Drops: "clip"},
		},
		{
			number: 3001, kind: "imp", sprite: "TROO", build: build{60, 20, 56, 100, 200}, gait: gait{"ABCD", 8, 3, ""},
			voice: voice{"BGSIT1 BGSIT2", "BGACT", "POPAIN", "BGDTH1 BGDTH2"}, melee: claws, ranged: claws,
			pain: "H4", death: "IJKLM", dying: 7, burst: "NOPQRSTU",
		},
		{
			number: 3002, kind: "demon", sprite: "SARG", build: build{150, 30, 56, 400, 180}, gait: gait{"ABCD", 10, 2, ""}, voice: demons,
			melee: bite, pain: "H4", death: "IJKLMN", dying: 6, traits: traits{FastSteps: true},
		},
		{
			number: 58, kind: "spectre", sprite: "SARG", build: build{150, 30, 56, 400, 180}, gait: gait{"ABCD", 10, 2, ""}, voice: demons,
			melee: bite, pain: "H4", death: "IJKLMN", dying: 6, traits: traits{FastSteps: true, Shadowy: true},
		},
		{
			number: 3006, kind: lostSoul, sprite: "SKUL", build: build{100, 16, 56, 50, 256}, gait: gait{"AB", 8, 6, ""}, voice: voice{"", "DMACT", "DMPAIN", "FIRXPL"},
			ranged: charge, pain: "E6*", dies: script("SKUL", game.Falling, "FGHI6* JK6"),
			flies: true, traits: traits{Uncounted: true, Floats: true, Wound: game.Spark},
		},
		{
			number: 3005, kind: "cacodemon", sprite: "HEAD", build: build{400, 31, 56, 400, 128}, gait: gait{"A", 8, 3, ""}, voice: voice{"CACSIT", "DMACT", "DMPAIN", "CACDTH"},
			ranged: does("BC5 D5*!", fireball(cacodemonBall, 5, 10, blow(10, 6, ""))),
			pain:   "E6 F6", death: "GHIJKL", dying: 8, flies: true,
		},
		{
			number: 71, kind: "pain-elemental", sprite: "PAIN", build: build{400, 31, 56, 400, 128}, gait: gait{"ABC", 8, 3, ""}, voice: voice{"PESIT", "DMACT", "PEPAIN", "PEDTH"},
			ranged: does("DE5 F5* F0*!", spitSoul(0)), pain: "G12", flies: true,
			dies: script("PAIN", game.Falling, "HIJK8* L8*! M8*", game.All(spitSoul(90), spitSoul(180), spitSoul(270))),
		},
		{
			number: 69, kind: "knight", sprite: "BOS2", build: build{500, 24, 64, 1000, 50}, gait: gait{"ABCD", 8, 3, ""}, voice: voice{"KNTSIT", "DMACT", "DMPAIN", "KNTDTH"},
			melee: hurls, ranged: hurls, pain: "H4", death: "IJKLMNO", dying: 8, traits: traits{Kin: "baron"},
		},
		{
			number: 3003, kind: "baron", sprite: "BOSS", build: build{1000, 24, 64, 1000, 50}, gait: gait{"ABCD", 8, 3, ""}, voice: voice{"BRSSIT", "DMACT", "DMPAIN", "BRSDTH"},
			melee: hurls, ranged: hurls, pain: "H4", death: "IJKLMNO", dying: 8,
		},
		{
			number: 68, kind: "arachnotron", sprite: "BSPI", build: build{500, 64, 64, 600, 128}, gait: gait{"ABCDEF", 12, 3, "BSPWLK BSPWLK"},
			voice:  voice{"BSPSIT", "BSPACT", "DMPAIN", "BSPDTH"},
			ranged: does("A20*", game.Fire(missile(spiderPlasma, 5, 25, "PLASMA")), game.KeepFiring(10.0/256)).then("G4*! H4* H1*!"),
			pain:   "I6", death: "JKLMNOP", dying: 8,
		},
		{
			number: 66, kind: "revenant", sprite: "SKEL", build: build{300, 20, 56, 500, 100}, gait: gait{"ABCDEF", 10, 2, ""}, voice: voice{"SKESIT", "SKEACT", "POPAIN", "SKEDTH"},
			melee: does("G6! H6 I6!", sound("SKESWG"), game.Fire(blow(6, 10, "SKEPCH"))), ranged: shoulders,
			pain: "L10", death: "LMNOPQ", dying: 7,
		},
		{
			number: 67, kind: "mancubus", sprite: "FATT", build: build{600, 48, 64, 1000, 80}, gait: gait{"ABCDEF", 8, 4, ""}, voice: voice{"MANSIT", "POSACT", "MNPAIN", "MANDTH"},
			ranged: does("G20! H10*! IG5 H10*! IG5 H10*! IG5", sound("MANATK"), volley(0, 11.25), volley(0, -22.5), volley(-5.6, 5.6)),
			pain:   "J6", death: "KLMNOPQRST", dying: 6,
		},
		{
			number: 64, kind: "arch-vile", sprite: "VILE", build: build{700, 20, 56, 500, 10}, gait: gait{"ABCDEF", 15, 2, ""}, voice: voice{"VILSIT", "VILACT", "VIPAIN", "VILDTH"},
			ranged: flames, pain: "Q10", death: "QRSTUVWXYZ", dying: 7, unraised: true,
			more:   game.States{raising: looped(game.Walk, script("VILE", game.Attacking, `[\]10*`))},
			traits: traits{NoInfighting: true, Grudge: tic, Think: raiseTheDead},
		},
		{
			number: 7, kind: "spiderdemon", sprite: "SPID", build: build{3000, 128, 100, 1000, 40}, gait: gait{"ABCDEF", 12, 3, "METAL METAL METAL"},
			voice:  voice{"SPISIT", "DMACT", "DMPAIN", "SPIDTH"},
			ranged: does("A20*", gunfire(3, "SHOTGN"), game.KeepFiring(10.0/256)).then("GH4*! H1*!").keenly(),
			pain:   "I6", death: "JKLMNOPQRS", dying: 12, unraised: true, traits: traits{Boss: true, Loud: true, BlastProof: true},
		},
		{
			number: 16, kind: "cyberdemon", sprite: "CYBR", build: build{4000, 40, 110, 1000, 20}, gait: gait{"ABCD", 16, 3, "HOOF METAL"},
			voice:  voice{"CYBSIT", "DMACT", "DMPAIN", "CYBDTH"},
			ranged: rockets, pain: "G10", death: "HIJKLMNOP", dying: 11, unraised: true, traits: traits{Boss: true, Loud: true, BlastProof: true},
		},
	}
}
