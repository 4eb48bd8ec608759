format: 2
title: ProcessEnvironment agrees with the environment that the program sees after changing it
subjects: [commands, ipc]
rules: [WITNESS-3]
env: {EPCONFORM_CHANGED: before, EPCONFORM_REMOVED: before}
steps:
  - {code: {file: program.cs, method: ChangeEnvironment}, as: seen}
  - {ipc: ProcessEnvironment, as: added, reply: {env.EPCONFORM_ADDED: "${seen.added}"}}
  - {ipc: ProcessEnvironment, as: changed, reply: {env.EPCONFORM_CHANGED: "${seen.changed}"}}
  - {ipc: ProcessEnvironment, as: removed, reply: {env.EPCONFORM_REMOVED: {missing: true}}}
