package hook

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/compactgen/session"
	"clamp/tags/home"
)

// Plugin answers the plugin's event on stdin. MayLookUp reports whether the
// user lets the model run show and search unasked.
func Plugin(env Env, mayLookUp func() bool) {
	answer, err := guarded(func() (session.PluginAnswer, error) {
		event, err := decode[session.PluginEvent](env.Stdin)
		if err != nil {
			return session.PluginAnswer{}, err
		}
		dirs, err := home.Find(env.Getenv)
		if err != nil {
			return session.PluginAnswer{}, err
		}
		config, configErr := dirs.Config() // with a mistake in it, the defaults hold
		w := &session.Workspace{Dirs: dirs, Config: config, Getenv: env.Getenv, Now: env.Now}
		answer, err := w.HandlePlugin(event)
		answer.Tools = event.Name == "start" && mayLookUp()
		return answer, errors.Join(configErr, err)
	})
	logFailure(env, PluginInLog, err)
	logFailure(env, PluginInLog, json.MarshalWrite(env.Stdout, answer, jsontext.AllowInvalidUTF8(true)))
}

// PluginInLog marks the plugin's failures in the log.
const PluginInLog = "plugin"
