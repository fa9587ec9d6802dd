// Frames counted by framewise. It writes this file again with --gcsim.
//
// Ticks of 1/60 s, with hitlag left out. An action's length is the longest of its counts. What follows it uncounted
// waits for that length, except that gcsim lets a skill, burst, dash, jump or swap follow a normal attack's last hit.
//
// To check:
//   - not used, as no hitmark, length or cancel of an action: Q-element
//   - the string's onsets after N3 are not used, since no hit follows them
//   - N2 has its longest cancel for its length, which may be too short; count N2-Walk
//   - Q has no hitmark

package hutao

import (
	"github.com/genshinsim/gcsim/internal/frames"
	"github.com/genshinsim/gcsim/pkg/core/action"
)

const normalHitNum = 3

var attackHitmarks = [][]int{{11}, {10}, {12, 21}}

var attackFrames = make([][]int, normalHitNum)

var chargeHitmarks = []int{22, 24}

var chargeFrames []int

const skillPressHitmark = 25

var skillPressFrames []int

const skillHoldHitmark = 48

var skillHoldFrames []int

var burstFrames []int

var dashFrames []int

func init() {
	// N1
	attackFrames[0] = frames.InitNormalCancelSlice(attackHitmarks[0][0], 30)
	attackFrames[0][action.ActionAttack] = 15
	attackFrames[0][action.ActionCharge] = 21
	attackFrames[0][action.ActionWalk] = 30

	// N2
	attackFrames[1] = frames.InitNormalCancelSlice(attackHitmarks[1][0], 25)
	attackFrames[1][action.ActionAttack] = 25
	attackFrames[1][action.ActionDash] = 12

	// N3
	attackFrames[2] = frames.InitNormalCancelSlice(attackHitmarks[2][1], 58)
	attackFrames[2][action.ActionAttack] = 58
	attackFrames[2][action.ActionWalk] = 55

	// CA
	chargeFrames = frames.InitAbilSlice(36)
	chargeFrames[action.ActionSkill] = 35
	chargeFrames[action.ActionWalk] = 36

	// Tap-E
	skillPressFrames = frames.InitAbilSlice(37)
	skillPressFrames[action.ActionWalk] = 37
	skillPressFrames[action.ActionSwap] = 28

	// Hold-E
	skillHoldFrames = frames.InitAbilSlice(70)

	// Q
	burstFrames = frames.InitAbilSlice(124)
	burstFrames[action.ActionWalk] = 124

	// D
	dashFrames = frames.InitAbilSlice(20)
}
