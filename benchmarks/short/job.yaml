# The bundled job, cut down to one line a property, to show how much of the work the engine does.
name: job
classes:
  Job:
    properties:
      title: {frame: title, count: 1, keywords: [position]}
      company: {frame: organization, keywords: [employer]}
      location: {frame: place}
      date_posted: {frame: date, keywords: [posted]}
