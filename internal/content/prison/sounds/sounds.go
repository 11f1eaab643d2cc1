// Package sounds has the recipes of the prison's sounds, by the names that its rules give them.
package sounds

import (
	"maps"

	"cellblock/internal/sound"
	"cellblock/internal/sound/synth"
)

// Bank makes each sound when it is first heard.
func Bank() sound.Bank {
	return sound.Cached(func(name string) *sound.Clip {
		if recipe, known := Recipes()[name]; known {
			return recipe.Clip()
		}
		return nil
	})
}

// Recipes lists every sound.
func Recipes() map[string]synth.Recipe {
	all := weapons()
	for _, more := range []map[string]synth.Recipe{enemies(), machinery(), pickups()} {
		maps.Copy(all, more)
	}
	return all
}

func weapons() map[string]synth.Recipe {
	return map[string]synth.Recipe{
		"fists":    clean(0.3, swish(0.16)),
		"punch":    harsh(0.7, thump(150, 0.12), burst(1400, 300, 0.07)),
		"pistol":   gun(0.75, 1, 0.22),
		"chaingun": gun(0.6, 1.15, 0.13),
		"shotgun":  with(gun(0.9, 0.6, 0.45), after(0.42, quieter(0.25, click(1500))), after(0.58, quieter(0.3, click(2300)))),
		"launcher": harsh(0.8, thump(110, 0.3), burst(2500, 500, 0.15), rush(500, 2600, 0.6)),
		"railgun":  harsh(0.85, thump(130, 0.3), burst(9000, 1500, 0.1), zap(3800, 160, 0.55), quieter(0.4, ring(1900, 0.7))),
		"empty":    clean(0.35, click(2600), after(0.05, click(1700))),
		"deflect":  roomy(0.45, click(4000), ring(2350, 0.25), quieter(0.6, ring(3420, 0.18)), quieter(0.4, zap(3000, 1500, 0.2))),

		"explosion": blast(1, 1),
	}
}

// enemies gives each its own register and timbre, so that they can be told apart unseen.
func enemies() map[string]synth.Recipe {
	return map[string]synth.Recipe{
		"prisoner-pain":  clean(0.55, voice(150, 115, 0.18, uh)...),
		"prisoner-death": roomy(0.75, append(voice(190, 75, 0.9, ah), after(0.6, thump(90, 0.2)))...),

		"guard-wake":    roomy(0.6, append(voice(165, 200, 0.26, eh), quieter(0.3, burst(3000, 1500, 0.06)))...),
		"guard-wind-up": clean(0.35, click(2100), after(0.09, click(3000))),
		"guard-attack":  gun(0.6, 1.3, 0.18),
		"guard-pain":    clean(0.5, voice(200, 150, 0.15, uh)...),
		"guard-death":   roomy(0.65, append(voice(230, 95, 0.55, ah), after(0.45, thump(90, 0.15)))...),

		"enforcer-wake":    roomy(0.7, append(voice(92, 80, 0.45, oh), after(0.4, clank(420)), after(0.58, clank(420)))...),
		"enforcer-wind-up": clean(0.5, rush(900, 500, 0.2), after(0.3, click(1300)), after(0.45, click(1900))),
		"enforcer-attack":  gun(0.8, 0.7, 0.4),
		"enforcer-pain":    clean(0.55, voice(115, 90, 0.22, oh)...),
		"enforcer-death":   roomy(0.7, append(voice(125, 55, 0.7, oh), after(0.5, clank(300)), after(0.55, thump(70, 0.25)))...),

		"sniper-wake":    roomy(0.45, append(voice(240, 215, 0.14, eh), after(0.2, click(2800)), after(0.32, click(2000)))...),
		"sniper-wind-up": clean(0.35, whine(1400, 3200, 1.1)),
		"sniper-attack":  with(gun(0.9, 0.9, 0.5), zap(6000, 900, 0.12)),
		"sniper-pain":    clean(0.5, voice(260, 190, 0.14, uh)...),
		"sniper-death":   roomy(0.6, append(voice(300, 130, 0.5, ah), after(0.45, clank(900)))...),

		"hound-wake":    harsh(0.65, growl(330, 210, 0.13), after(0.2, growl(350, 200, 0.16))),
		"hound-wind-up": harsh(0.45, growl(85, 130, 0.38)),
		"hound-attack":  harsh(0.6, clank(1500), after(0.04, click(900)), thump(200, 0.08)),
		"hound-pain":    clean(0.45, zap(1100, 1700, 0.1)),
		"hound-death":   roomy(0.6, zap(1400, 90, 0.5), sparks(0.4), after(0.35, clank(600))),

		"drone-wake":    roomy(0.45, notes(synth.Square, 0.07, 880, 1175, 1760)...),
		"drone-wind-up": clean(0.35, whine(300, 1200, 0.55)),
		"drone-attack":  roomy(0.55, zap(1500, 260, 0.3)),
		"drone-pain":    clean(0.4, sparks(0.12), zap(2000, 1400, 0.08)),
		"drone-death":   roomy(0.65, whine(1300, 110, 0.55), sparks(0.5), after(0.45, thump(110, 0.2))),

		"mender-wake":    roomy(0.45, notes(synth.Sine, 0.12, 659, 784, 659)...),
		"mender-wind-up": roomy(0.45, shimmer(330, 990, 1)),
		"mender-attack":  roomy(0.55, sparks(0.3), shimmer(990, 1320, 0.4)),
		"mender-pain":    clean(0.4, sparks(0.1), ring(1300, 0.12)),
		"mender-death":   roomy(0.6, shimmer(900, 120, 0.8), after(0.6, clank(700))),

		"sentry-wake":    roomy(0.55, motor(60, 110, 0.5), after(0.1, beep(440, 0.12)), after(0.3, beep(440, 0.12))),
		"sentry-wind-up": clean(0.45, motor(90, 420, 0.85)),
		"sentry-attack":  gun(0.55, 0.85, 0.12),
		"sentry-pain":    clean(0.45, clank(800)),
		"sentry-death":   with(blast(0.75, 0.6), motor(260, 35, 0.9)),

		"charger-wake":    harsh(0.7, growl(70, 105, 0.7), rush(1200, 3500, 0.4)),
		"charger-wind-up": harsh(0.65, motor(45, 170, 0.8), rush(400, 1800, 0.8)),
		"charger-attack":  harsh(0.8, thump(90, 0.3), clank(260), motor(170, 120, 0.5)),
		"charger-pain":    clean(0.5, clank(380), thump(120, 0.1)),
		"charger-death":   with(blast(0.7, 0.5), growl(120, 35, 1), after(0.6, clank(220))),

		"warden-wake":    harsh(0.95, growl(48, 72, 1.3), siren(330, 1.3)),
		"warden-wind-up": harsh(0.6, motor(55, 220, 0.8), whine(220, 880, 0.8)),
		"warden-attack":  harsh(0.8, thump(90, 0.35), zap(800, 110, 0.45), burst(2200, 300, 0.25)),
		"warden-pain":    harsh(0.65, clank(190), growl(95, 60, 0.35)),
		"warden-death":   with(blast(1, 2), growl(110, 28, 2), after(0.7, burst(1800, 90, 1.2)), after(1.3, thump(70, 0.8))),

		"overseer-wake":    roomy(0.95, shimmer(110, 116, 1.6), shimmer(165, 156, 1.6), siren(660, 1.2)),
		"overseer-wind-up": roomy(0.6, shimmer(140, 1100, 0.9), rush(600, 5000, 0.9)),
		"overseer-attack":  harsh(0.8, zap(2400, 70, 0.6), thump(70, 0.4)),
		"overseer-pain":    roomy(0.6, ring(470, 0.4), ring(500, 0.4), sparks(0.25)),
		"overseer-death":   with(blast(1, 2), shimmer(1600, 40, 2.2), after(1, burst(2500, 90, 1.3))),
	}
}

func machinery() map[string]synth.Recipe {
	return map[string]synth.Recipe{
		"door-open":  clean(0.45, click(900), rush(700, 2400, 0.36), quieter(0.6, motor(90, 140, 0.36))),
		"door-close": clean(0.45, rush(1800, 600, 0.65), quieter(0.5, motor(130, 85, 0.65)), after(0.66, thump(120, 0.14))),
		"lift-start": clean(0.45, clank(330), motor(48, 85, 0.9)),
		"lift-stop":  clean(0.45, thump(95, 0.2), clank(240), quieter(0.4, rush(2500, 1200, 0.25))),
		"switch":     roomy(0.55, click(1200), after(0.07, clank(520)), after(0.08, thump(130, 0.12))),
		"locked":     clean(0.35, beep(150, 0.11), after(0.15, beep(150, 0.16))),
		"arrival":    roomy(0.5, shimmer(260, 2100, 0.5), quieter(0.5, rush(800, 6000, 0.5))),
	}
}

func pickups() map[string]synth.Recipe {
	return map[string]synth.Recipe{
		"pickup": clean(0.35, click(1900), after(0.05, click(2700))),
		"health": clean(0.35, notes(synth.Sine, 0.07, 523, 784)...),
		"weapon": clean(0.55, clank(700), after(0.12, click(1500)), after(0.24, click(2300))),
		"key":    roomy(0.45, notes(synth.Sine, 0.08, 784, 988, 1319)...),
		"secret": roomy(0.45, notes(synth.Sine, 0.11, 587, 740, 880, 1175)...),
		"power":  roomy(0.55, append(notes(synth.Square, 0.06, 262, 392, 523, 784), shimmer(260, 1040, 0.6))...),
	}
}
