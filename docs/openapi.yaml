openapi: 3.1.0
info:
  title: judge
  version: '1'
  description: >-
    Keys may be added to any object; none is renamed or removed. Every route can also answer with an Error for a limit
    (408, 413, 429, 431, 503), a full disk (507) or the judge's own failure (500). 429, 503 and 507 carry Retry-After.
    Of the routes that are `x-staff-only`, an assistant may use those that read, mark, comment or answer a request.
security: [{key: []}]
paths:
  /healthz:
    get:
      summary: Whether work is being taken in and judged
      security: []
      responses:
        '200': {description: It is, content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}}
        '503': {description: Paused, content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}}
  /metrics:
    get:
      summary: Counts for Prometheus
      security: []
      responses:
        '200': {description: The text format, content: {text/plain: {}}}
  /api/v1/openapi.yaml:
    get:
      summary: This file
      security: []
      responses:
        '200': {description: The file, content: {application/yaml: {}}}
  /api/v1/me:
    get:
      summary: Whose key this is
      responses:
        '200': {description: The user, content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}}
        '401': {$ref: '#/components/responses/Error'}
  /api/v1/users:
    get:
      summary: The course's users
      x-staff-only: true
      responses:
        '200':
          description: The users
          content:
            application/json:
              schema: {properties: {users: {type: array, items: {$ref: '#/components/schemas/User'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
    post:
      summary: Make an account from `name`, `display_name`, `section` and `role`
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/User'}
      responses:
        '200':
          description: The user, with their key
          content:
            application/json:
              schema: {$ref: '#/components/schemas/User'}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/roster:
    post:
      summary: Enrol a class, and make accounts for those who have none
      x-staff-only: true
      parameters: [{name: reset, in: query, description: Give the others new keys too, schema: {type: boolean}}]
      requestBody:
        content:
          application/json:
            schema: {properties: {users: {type: array, items: {$ref: '#/components/schemas/User'}}}}
      responses:
        '200':
          description: The users, with the keys that are new
          content:
            application/json:
              schema: {properties: {users: {type: array, items: {$ref: '#/components/schemas/User'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/roster/preview:
    post:
      summary: What enrolling that class would do; it stores nothing
      x-staff-only: true
      parameters: [{name: reset, in: query, schema: {type: boolean}}]
      requestBody:
        content:
          application/json:
            schema: {properties: {users: {type: array, items: {$ref: '#/components/schemas/User'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/RosterPreview'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/doubts:
    get:
      summary: The users who matched nobody for sure
      x-staff-only: true
      responses:
        '200':
          description: Each with whom they may be
          content:
            application/json:
              schema: {properties: {doubts: {type: array, items: {properties: {user: {type: string}, candidates: {type: array}, profile: {type: string}}}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/confirmations:
    post:
      summary: Say that each of these users is a person of their own
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {type: array, items: {type: string}}
      responses:
        '200':
          description: The users
          content:
            application/json:
              schema: {properties: {users: {type: array, items: {$ref: '#/components/schemas/User'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/users/{name}/key:
    parameters: [{$ref: '#/components/parameters/name'}]
    post:
      summary: Replace a user's key, which ends their sessions
      x-staff-only: true
      responses:
        '200':
          description: The user, with the new key
          content:
            application/json:
              schema: {$ref: '#/components/schemas/User'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    delete:
      summary: Close an account, and keep its submissions
      x-staff-only: true
      responses:
        '200':
          description: The user
          content:
            application/json:
              schema: {$ref: '#/components/schemas/User'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/users/{name}/merge:
    parameters: [{$ref: '#/components/parameters/name'}]
    post:
      summary: Give this user's work to another
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {required: [into], properties: {into: {type: string}}}
      responses:
        '200':
          description: The other
          content:
            application/json:
              schema: {$ref: '#/components/schemas/User'}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/users/{name}:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      summary: One student's whole term, by their id, name or address
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Student'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
    post:
      summary: Change a user's `display_name`, `section` or `role`; what is left out stays
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/User'}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/languages:
    get:
      summary: The languages
      responses:
        '200':
          description: All that are defined; `available` tells whether one can be judged
          content:
            application/json:
              schema:
                properties:
                  languages: {type: array, items: {$ref: '#/components/schemas/Language'}}
                  secondary_languages: {type: array, items: {$ref: '#/components/schemas/Language'}}
        '401': {$ref: '#/components/responses/Error'}
  /api/v1/problems:
    get:
      summary: The problems that the caller may attempt
      responses:
        '200':
          description: Without statements and samples
          content:
            application/json:
              schema: {properties: {problems: {type: array, items: {$ref: '#/components/schemas/Problem'}}}}
        '401': {$ref: '#/components/responses/Error'}
    post:
      summary: Add a problem, or make one of a solution and inputs; up to 256 MB
      description: Nothing changes unless it works. It can have no plugin of its own, and name no file outside itself.
      x-staff-only: true
      parameters:
        - {name: wait, in: query, description: 'Seconds to wait for it; 30 by default, at most 300.', schema: {type: number}}
        - {name: replace, in: query, description: Replace the problem that has this id., schema: {type: boolean}}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProblemUpload'}
          multipart/form-data:
            schema:
              description: The same texts as fields, and files as `file`, `solution` and `inputs`.
      responses:
        '200':
          description: It is published
          content: {application/json: {schema: {$ref: '#/components/schemas/ProblemState'}}}
        '202':
          description: It is still being published
          content: {application/json: {schema: {$ref: '#/components/schemas/ProblemState'}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
        '413': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/edits:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      summary: Change a problem's files, title, statement, limits and tests, all or nothing
      x-staff-only: true
      parameters:
        - {name: wait, in: query, description: 'Seconds to wait for it; 30 by default, at most 300.', schema: {type: number}}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProblemEdit'}
      responses:
        '200':
          description: It is published
          content: {application/json: {schema: {$ref: '#/components/schemas/ProblemState'}}}
        '202':
          description: It is still being published
          content: {application/json: {schema: {$ref: '#/components/schemas/ProblemState'}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/publishing:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: Whether a problem is published, with its diagnostics
      x-staff-only: true
      responses:
        '200':
          description: How it stands
          content: {application/json: {schema: {$ref: '#/components/schemas/ProblemState'}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/source:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: A problem's files, and the values that an edit can change
      x-staff-only: true
      responses:
        '200':
          description: As its files now are
          content: {application/json: {schema: {$ref: '#/components/schemas/ProblemSource'}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/source/file:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: One of a problem's files
      x-staff-only: true
      parameters: [{name: name, in: query, required: true, schema: {type: string}}]
      responses:
        '200': {description: Its bytes, content: {application/octet-stream: {}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '413': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/zip:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: The problem's export as a zip, which can be added again
      x-staff-only: true
      responses:
        '200': {description: The zip, content: {application/zip: {}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '413': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/verification:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: Whether the problem is being verified, and what was last found
      x-staff-only: true
      responses:
        '200':
          description: How it stands
          content: {application/json: {schema: {$ref: '#/components/schemas/Verifying'}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    post:
      summary: Verify the problem in the background
      x-staff-only: true
      responses:
        '202':
          description: It has begun
          content: {application/json: {schema: {$ref: '#/components/schemas/Verifying'}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/caught-inputs:
    post:
      summary: Add a submission's counterexample to its problem's tests
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {properties: {submission: {type: integer}, group: {type: string, description: By default the last.}}}
      responses:
        '200':
          description: It is a test
          content:
            application/json:
              schema: {properties: {saved: {type: string, description: The input's file on the server.}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: A problem, with its statement and samples; also after its assignment has closed
      responses:
        '200': {description: The problem, content: {application/json: {schema: {$ref: '#/components/schemas/Problem'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/files/{name}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: name, in: path, required: true, schema: {type: string}, description: 'One of `statement_files`; a slash is %2F.'}
    get:
      summary: A picture, PDF or attachment of the statement, for whoever may read that now
      responses:
        '200': {description: The file's bytes, content: {'*/*': {schema: {type: string, format: binary}}}}
        '304': {description: It still has the ETag that `If-None-Match` names}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/samples/{number}/{part}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: integer}, description: 'Counts `samples` from 1.'}
      - name: part
        in: path
        required: true
        schema: {type: string}
        description: '`input`, `answer`, `errors`, `files%2FNAME` or `expected%2FNAME`.'
    get:
      summary: All of one part of a sample, up to 64 MB
      responses:
        '200': {description: Its bytes, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '413': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/export:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: The files of a folder that judges as the problem does, hidden tests included; up to 256 MB
      x-staff-only: true
      responses:
        '200':
          description: The folder
          content:
            application/json:
              schema:
                properties:
                  problem: {type: string}
                  form: {enum: [own, generated, exact]}
                  warnings: {type: array, items: {type: string}}
                  files: {type: array, items: {$ref: '#/components/schemas/File'}}
                  links: {additionalProperties: {type: string}, description: The file that each link stands for.}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '413': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/starter:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      summary: The problem's own code that students hand back with a whole folder, and that is no sign of copying
      x-staff-only: true
      responses:
        '200':
          description: Its starter files, unit tests and supplied code. None unless it takes a whole folder
          content:
            application/json:
              schema:
                properties:
                  files: {type: array, items: {$ref: '#/components/schemas/File'}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/solve:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      summary: The reference's answer to an input
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {properties: {base64: {type: string, description: The input}, encoding: {type: string}}}
      responses:
        '200':
          description: The answer
          content:
            application/json:
              schema: {properties: {base64: {type: string}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/infer:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      summary: Learn the format of a problem's input from its tests
      x-staff-only: true
      responses:
        '200':
          description: What `judge problem infer --json` prints
          content:
            application/json:
              schema:
                properties:
                  input_format: {type: string, description: Empty if none was found}
                  obstacle: {type: string, description: Why the problem gives no counterexamples from it}
                  tests: {type: integer}
                  examples: {type: array, items: {type: string}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/problems/{id}/verify:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      summary: Check a problem's inputs, answers and example submissions
      x-staff-only: true
      responses:
        '200':
          description: What `judge problem verify --json` prints
          content:
            application/json:
              schema: {properties: {ok: {type: boolean}, errors: {type: array, items: {type: string}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/submissions:
    post:
      summary: Hand in a solution
      description: It is on the disk when this answers.
      parameters:
        - {$ref: '#/components/parameters/wait'}
        - name: Idempotency-Key
          in: header
          description: A repeat of the same request with the same key gives the first submission; another request gives 409.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: Has `source` with `filename`, or else `files`. For an output-only problem, a file may be a zip.
              required: [problem]
              properties:
                problem: {type: string}
                filename: {type: string}
                source: {type: string}
                files: {type: array, items: {$ref: '#/components/schemas/File'}}
                language: {type: string, description: By default it is told from the names of the files.}
                assignment: {type: string, description: Needed only if several open ones have the problem.}
                user: {type: string, description: Only staff may name someone else.}
                at: {type: string, format: date-time, description: 'For staff: when it was really handed in.'}
          multipart/form-data:
            schema:
              required: [problem]
              properties:
                problem: {type: string}
                language: {type: string}
                assignment: {type: string}
                user: {type: string}
                at: {type: string}
                file: {type: array, items: {type: string, contentMediaType: application/octet-stream}}
      responses:
        '202': {$ref: '#/components/responses/Submission'}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
    get:
      summary: Submissions without their tests, newest first
      description: A student gets only their own.
      parameters:
        - {name: filter, in: query, style: form, explode: true, schema: {$ref: '#/components/schemas/Filter'}}
        - {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
      responses:
        '200':
          description: A page of 100, or of `limit` up to 1,000
          content:
            application/json:
              schema:
                properties:
                  submissions: {type: array, items: {$ref: '#/components/schemas/Submission'}}
                  next: {type: string}
                  warnings: {type: array, items: {type: string}, description: That `user` names nobody.}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: One submission
      parameters:
        - {$ref: '#/components/parameters/wait'}
        - {name: source, in: query, description: Add `files`., schema: {type: boolean}}
        - {name: explain, in: query, description: 'Have feedback made, and with `wait`, wait for it.', schema: {type: boolean}}
        - {name: audit, in: query, description: 'For staff: the same for an accepted submission.', schema: {type: boolean}}
        - {name: input, in: query, description: 'For staff: add `failing_input`.', schema: {type: boolean}}
        - {name: standing, in: query, description: Add `counts` and its warnings., schema: {type: boolean, default: true}}
        - {name: history, in: query, description: Add `history`., schema: {type: boolean}}
      responses:
        '200': {$ref: '#/components/responses/Submission'}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/events:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: Follow a submission as it is judged
      responses:
        '200':
          description: A `test` event with a Test for each test from the first, then a `done` event with the Submission
          content: {text/event-stream: {}}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/marks:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Mark one part of a submission
      description: It is safe to repeat. Work that has no verdict yet, or has JE, is refused with 409.
      x-staff-only: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              required: [name, score]
              properties:
                name: {type: string}
                score: {type: number, description: From 0 to the part's `max_score`.}
                comment: {type: string, description: 'Up to 4,000 bytes. Without this key, an earlier comment stays.'}
      responses:
        '200': {$ref: '#/components/responses/Submission'}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/marks/{name}:
    parameters: [{$ref: '#/components/parameters/id'}, {$ref: '#/components/parameters/name'}]
    delete:
      summary: Take a part's mark back, with its comment
      x-staff-only: true
      responses:
        '200': {$ref: '#/components/responses/Submission'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/comments:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Comment on a line of code, from `file`, `line` and `text`
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Comment'}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Comment'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/comments/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Change the words of a comment
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {required: [text], properties: {text: {type: string}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Comment'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    delete:
      summary: Take a comment back
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Comment'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/submissions/{id}/regrades:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Ask the staff to look at a submission again
      requestBody:
        content:
          application/json:
            schema: {required: [reason], properties: {reason: {type: string}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Regrade'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/regrades:
    get:
      summary: The open requests for a regrade, oldest first; a student gets their own
      parameters: [{name: all, in: query, description: Also the answered ones, schema: {type: boolean}}]
      responses:
        '200':
          description: The requests
          content:
            application/json:
              schema: {properties: {regrades: {type: array, items: {$ref: '#/components/schemas/Regrade'}}}}
        '401': {$ref: '#/components/responses/Error'}
  /api/v1/regrades/{id}/answer:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Answer a request, and close it
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {required: [answer], properties: {answer: {type: string}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Regrade'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/batches:
    post:
      summary: Hand in a class's work
      description: Work that the batch already has is not stored again, so the request is safe to repeat.
      x-staff-only: true
      parameters:
        - {name: dry_run, in: query, description: Store nothing and answer 200 with the batch as it would be., schema: {type: boolean}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              properties:
                name: {type: string, description: The batch to make or add to.}
                suggested_name: {type: string, description: 'Without `name`, how the name of a new batch starts.'}
                assignment: {type: string, description: What its work counts for.}
                entries:
                  type: array
                  items:
                    required: [user, problem, files]
                    properties:
                      user: {type: string}
                      problem: {type: string}
                      language: {type: string}
                      files: {type: array, items: {$ref: '#/components/schemas/File'}}
                      submitted_at: {type: string, format: date-time}
                      late: {type: boolean}
                      paths: {type: array, items: {type: string}, description: Where its files were found.}
                students: {$ref: '#/components/schemas/Students'}
                roster: {type: array, items: {$ref: '#/components/schemas/User'}}
                problems: {type: array, items: {type: string}}
                attempt: {enum: [latest, first, best]}
                at: {type: string, format: date-time, description: When the entries without `submitted_at` were handed in.}
                matches:
                  type: array
                  description: Settles the `doubts` of a dry run. One that has been settled so before is passed over.
                  items:
                    required: [user]
                    properties:
                      user: {type: string, description: As the doubt names them.}
                      into: {type: string, description: 'The user that they are. Without it, they are nobody else.'}
                place: {type: string, description: A hash of the archive's path. What comes from one place later is newer.}
                download: {type: string, description: A hash of the archive. A batch with the same one replaces its earlier reading.}
                warnings: {type: array, items: {type: string}}
                layout: {type: string}
                skipped: {$ref: '#/components/schemas/Skipped'}
      responses:
        '202': {$ref: '#/components/responses/BatchProgress'}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
    get:
      summary: The batches, newest first
      x-staff-only: true
      responses:
        '200':
          description: The batches
          content:
            application/json:
              schema: {properties: {batches: {type: array, items: {$ref: '#/components/schemas/BatchProgress'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/batches/{name}:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      summary: A batch, as `judge grade --json` prints it
      x-staff-only: true
      parameters: [{name: source, in: query, description: Add `files` to each submission., schema: {type: boolean}}]
      responses:
        '200':
          description: The submission that counts for each student and problem
          content:
            application/json:
              schema:
                properties:
                  batch: {type: string}
                  assignment: {type: string}
                  submissions: {type: array, items: {$ref: '#/components/schemas/Submission'}}
                  skipped: {$ref: '#/components/schemas/Skipped'}
                  layout: {type: string}
                  problems: {type: array, items: {type: string}}
                  students: {$ref: '#/components/schemas/Students'}
                  doubts: {type: array, items: {properties: {user: {type: string}, candidates: {type: array}}}}
                  warnings: {type: array, items: {type: string}}
                  points: {type: object, description: The maximum of each problem that was set and that nobody handed in.}
                  unmarked: {$ref: '#/components/schemas/Unmarked'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    delete:
      summary: Take a batch back, and keep its submissions
      x-staff-only: true
      parameters: [{name: dry_run, in: query, description: Only say whose grades would move., schema: {type: boolean}}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Removal'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/batches/{name}/progress:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      summary: How much of a batch is judged
      x-staff-only: true
      responses:
        '200': {$ref: '#/components/responses/BatchProgress'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/cancellations:
    post:
      summary: Take the matching submissions out of the queue
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema: {allOf: [{$ref: '#/components/schemas/Filter'}, {properties: {dry_run: {type: boolean}}}]}
      responses:
        '200':
          description: Those that were in it
          content:
            application/json:
              schema: {properties: {dry_run: {type: boolean}, submissions: {type: array, items: {$ref: '#/components/schemas/Submission'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/rejudges:
    post:
      summary: Judge the matching submissions again
      x-staff-only: true
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - {$ref: '#/components/schemas/Filter'}
                - properties: {force: {type: boolean}, dry_run: {type: boolean}, withdrawn: {type: boolean}}
      responses:
        '202': {$ref: '#/components/responses/Rejudge'}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '422': {$ref: '#/components/responses/Error'}
  /api/v1/rejudges/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: How far a rejudge is, and what has moved
      x-staff-only: true
      responses:
        '200': {$ref: '#/components/responses/Rejudge'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/course:
    get:
      summary: The course's time zone and policy
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Course'}}}}
        '401': {$ref: '#/components/responses/Error'}
    post:
      summary: Change the keys that are given
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Course'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Course'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/record:
    get:
      summary: Who changed what, newest first
      x-staff-only: true
      parameters:
        - {name: kind, in: query, schema: {enum: [grade, deadline, assignment, problem, account, course]}}
        - {name: subject, in: query, description: 'An assignment, a batch or a problem.', schema: {type: string}}
        - {name: user, in: query, description: Whom it is about., schema: {type: string}}
        - {name: by, in: query, schema: {type: string}}
        - {name: before, in: query, description: The `next` of the page before., schema: {type: integer}}
        - {name: limit, in: query, description: 'From 1 to 10,000.', schema: {type: integer, default: 100}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Record'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/contests:
    get:
      summary: The contests that the caller may know of, the latest first, without their teams
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contests'}}}}
        '401': {$ref: '#/components/responses/Error'}
    post:
      summary: Set a contest with its teams and accounts; its problems may come later
      x-staff-only: true
      parameters:
        - {name: replace, in: query, description: 'It may be there already.', schema: {type: boolean}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/contests/{name}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      summary: A contest with its teams
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    post:
      summary: Change a contest's settings, or thaw or finalize it
      x-staff-only: true
      parameters:
        - {name: create, in: query, description: 'Make it if it is not there.', schema: {type: boolean}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ContestChange'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
    delete:
      summary: Take a contest out of sight; its submissions stay
      x-staff-only: true
      parameters:
        - {name: dry_run, in: query, description: 'Change nothing.', schema: {type: boolean}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Removal'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/contests/{name}/standings:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      summary: The scoreboard, which is frozen for all but staff
      parameters:
        - {name: public, in: query, description: 'Frozen for staff too.', schema: {type: boolean}}
        - {name: group, in: query, description: 'Only its teams.', schema: {type: string}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Standings'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/contests/{name}/teams:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    post:
      summary: Add teams; one without members gets an account
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NewTeams'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/contests/{name}/teams/{team}:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - {name: team, in: path, required: true, description: Its id or name., schema: {type: string}}
    post:
      summary: Change, hide or disqualify a team
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TeamChange'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
    delete:
      summary: Remove a team that has not taken part
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Contest'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/contests/{name}/clarifications:
    parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      summary: Those that the caller may read, oldest first
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Clarifications'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    post:
      summary: Ask as a team, or answer or announce as staff
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Clarification'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Clarification'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/lti:
    get:
      summary: The course sites, their courses, and how many grades have gone back
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LtiStatus'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/lti/grades:
    get:
      summary: How each grade stands with the course sites, those that need attention first
      x-staff-only: true
      parameters:
        - {name: assignment, in: query, description: By default all., schema: {type: string}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SiteGrades'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/lti/tool:
    get:
      summary: What a course site asks for when the judge is registered by hand
      x-staff-only: true
      parameters:
        - {name: site, in: query, description: The judge's address., schema: {type: string}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ToolSettings'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/lti/invitation:
    post:
      summary: Make the URL with which a course site registers itself, in place of any earlier one
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Invitation'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Invitation'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/lti/platforms:
    post:
      summary: Register a course site by hand, in place of the one with its issuer and client id
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Platform'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Platform'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/lti/platforms/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    delete:
      summary: Remove a course site; its people and their work stay
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Platform'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/lti/courses/{id}/connection:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Say that a course site's course is this course
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SiteCourse'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    delete:
      summary: Sign its people out, and send it no more grades
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SiteCourse'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/lti/courses/{id}/sync:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Have the daemon read its roster now, and retry the grades that failed
      x-staff-only: true
      parameters:
        - {name: resend, in: query, description: Also send again what it has accepted., schema: {type: boolean}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SiteCourse'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/assignments:
    get:
      summary: The assignments; for a student those that have opened, with their own grade
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Assignments'}}}}
        '401': {$ref: '#/components/responses/Error'}
    post:
      summary: Set an assignment
      x-staff-only: true
      parameters:
        - {name: replace, in: query, description: Change the one of that name., schema: {type: boolean}}
        - {name: encoding, in: query, description: Of YAML that is not UTF-8., schema: {type: string}}
      requestBody:
        content:
          application/json: {schema: {$ref: '#/components/schemas/Assignment'}}
          application/yaml: {schema: {description: The file of `judge assignment add`.}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Assignment'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/assignments/{name}:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      summary: An assignment
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Assignment'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    delete:
      summary: Take an assignment back, and keep its submissions
      x-staff-only: true
      parameters: [{name: dry_run, in: query, description: Only say whose grades would move., schema: {type: boolean}}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Removal'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/assignments/{name}/grades:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      summary: Everyone's grade, and which differ from the last export
      x-staff-only: true
      parameters:
        - {name: source, in: query, schema: {type: boolean}}
        - {name: no_lower, in: query, description: As if every published mark were kept., schema: {type: boolean}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Grades'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/assignments/{name}/decisions:
    parameters: [{$ref: '#/components/parameters/name'}]
    post:
      summary: Extend or adjust
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/assignments/{name}/exports:
    parameters: [{$ref: '#/components/parameters/name'}]
    post:
      summary: Record totals as published
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/assignments/{name}/release:
    parameters: [{$ref: '#/components/parameters/name'}]
    post:
      summary: Show students the comments on their code, and end the secrecy of an exam that has closed for everyone
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Assignment'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
        '409': {$ref: '#/components/responses/Error'}
  /api/v1/assignments/{name}/scoreboard:
    parameters: [{$ref: '#/components/parameters/name'}]
    get:
      summary: The scoreboard; for a student only if it is open and no exam hides it
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Scoreboard'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
    post:
      summary: Open it to students, or close it
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {properties: {open: {type: boolean}}}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Assignment'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/decisions/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    delete:
      summary: Undo a decision, which stays on record
      x-staff-only: true
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/results:
    get:
      summary: All that a report is made from, from one state of the course, as one JSON object on each line
      description: Give one of batch, assignments and term.
      x-staff-only: true
      parameters:
        - {name: batch, in: query, description: With the grades of its assignment., schema: {type: string}}
        - {name: of_batch, in: query, description: Without those grades., schema: {type: boolean}}
        - {name: assignments, in: query, description: A JSON array of names., schema: {type: string}}
        - {name: term, in: query, description: All assignments that have opened., schema: {type: boolean}}
        - {name: tests, in: query, description: With the tests and comments., schema: {type: boolean}}
        - {name: source, in: query, description: With the files., schema: {type: boolean}}
        - {name: no_lower, in: query, schema: {type: boolean}}
      responses:
        '200': {description: Done, content: {application/x-ndjson: {schema: {$ref: '#/components/schemas/ResultLine'}}}}
        '400': {$ref: '#/components/responses/Error'}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
  /api/v1/term:
    get:
      summary: The totals over all assignments that have opened
      x-staff-only: true
      parameters: [{name: no_lower, in: query, schema: {type: boolean}}]
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Term'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
  /api/v1/term/exports:
    post:
      summary: Record the totals over several assignments as published, and learn which of them fall
      x-staff-only: true
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/TermExport'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TermExport'}}}}
        '401': {$ref: '#/components/responses/Error'}
        '403': {$ref: '#/components/responses/Error'}
        '404': {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: integer}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    wait: {name: wait, in: query, description: 'Seconds to wait for the verdict, at most 300.', schema: {type: number}}
  responses:
    Error:
      description: Why not
      content:
        application/json:
          schema:
            properties:
              error: {type: string, description: 'The cause and the remedy, for people.'}
              error_remedy: {type: string, description: 'The name of the remedy, if it has one. See commands.md.'}
              code:
                enum: [invalid, unauthorized, forbidden, not_found, wrong_method, too_slow, conflict, too_large,
                       broken_problem, too_fast, internal, busy, disk_full]
    Submission:
      description: The submission
      content: {application/json: {schema: {$ref: '#/components/schemas/Submission'}}}
    BatchProgress:
      description: It is judged when `done` equals `total`
      content: {application/json: {schema: {$ref: '#/components/schemas/BatchProgress'}}}
    Rejudge:
      description: It is over when `done` equals `total`
      content:
        application/json:
          schema:
            properties:
              id: {type: integer}
              dry_run: {type: boolean}
              done: {type: integer}
              total: {type: integer}
              cancelled: {type: integer, description: 'How many of `done` were not judged again, if any.'}
              changes:
                type: array
                items:
                  properties:
                    id: {type: integer}
                    user: {type: string}
                    problem: {type: string}
                    before: {$ref: '#/components/schemas/Standing'}
                    after: {$ref: '#/components/schemas/Standing'}
  schemas:
    Verdict: {enum: [AC, WA, PE, TLE, MLE, OLE, RE, CE, JE, null]}
    Standing:
      properties: {verdict: {$ref: '#/components/schemas/Verdict'}, score: {type: [number, 'null']}}
    File:
      properties: {name: {type: string}, base64: {type: string}}
    Skipped:
      type: array
      items: {properties: {path: {type: string}, reason: {type: string}}}
    Identities:
      description: Ids with their issuer, such as number, login, email or canvas. Subjects are in lower case.
      type: array
      items: {properties: {issuer: {type: string}, subject: {type: string}}}
    Students:
      type: array
      items:
        properties:
          user: {type: string}
          name: {type: string}
          aliases: {type: array, items: {type: string}}
          identities: {$ref: '#/components/schemas/Identities'}
          submitted_at: {type: string, format: date-time, description: For their entries that have no time of their own.}
          late: {type: boolean}
          named_only: {type: boolean, description: The id is good for this batch alone.}
          handed_in: {enum: [nothing, unclear, work]}
    Unmarked:
      description: The submissions whose missing marks a score waits for.
      type: array
      items:
        properties:
          submission: {type: integer}
          user: {type: string}
          problem: {type: string}
          parts: {type: array, items: {type: string}}
          counts: {type: boolean, description: 'If not, it could still beat the attempt that counts.'}
    Filter:
      type: object
      properties:
        id: {type: integer}
        user: {type: string}
        problem: {type: string}
        batch: {type: string}
        assignment: {type: string}
        verdict: {$ref: '#/components/schemas/Verdict'}
        since: {type: string, description: 'RFC 3339, a date, or a span like 2d.'}
        until: {type: string}
        best: {type: boolean}
        latest: {type: boolean}
        unmarked: {type: boolean, description: Only those with a score and a part that is not marked yet.}
        limit: {type: integer}
    Test:
      description: Of a test that is no sample, a student gets only the first four, `title`, `kind`, and `file_missing` with its `message`.
      properties:
        name: {type: string}
        verdict: {$ref: '#/components/schemas/Verdict'}
        time_ms: {type: integer}
        memory_kb: {type: integer}
        sample: {type: boolean}
        key: {type: string}
        message: {type: string}
        stderr: {type: string}
        pass: {type: integer, description: 'In a multi-pass problem, the pass in which it failed, from 1.'}
        file_missing: {type: boolean, description: An output-only submission has no file for it. `message` names the file.}
        close_times_ms: {type: array, items: {type: integer}, description: 'For staff, the time of each run, if the fastest is close to the limit.'}
        fraction: {type: number, description: The part of the test's points that a checker gave.}
        points: {type: number, description: The points that a checker or an autograder gave.}
        max_points: {type: number, description: What an autograder says that the test is worth.}
        title: {type: string}
        kind: {enum: [case, check], description: Absent for a run of the program. An output-only problem's tests are cases.}
        visibility: {enum: [after_due_date, after_published, hidden], description: As an autograder gave it.}
        difference:
          properties: {line: {type: integer}, expected: {type: [string, 'null']}, actual: {type: [string, 'null']}}
    Submission:
      properties:
        id: {type: integer}
        user: {type: string}
        problem: {type: string}
        language: {type: string}
        batch: {type: [string, 'null']}
        assignment: {type: [string, 'null']}
        status: {enum: [queued, running, done], description: 'During a rejudge, the old verdict stays in place.'}
        withdrawn: {type: boolean, description: 'It left the queue unjudged, so it is `done` and has no verdict.'}
        stranded: {type: string, description: 'For staff, why no worker can run it.'}
        submitted_at: {type: [string, 'null'], format: date-time}
        received_at: {type: string, format: date-time}
        verdict: {$ref: '#/components/schemas/Verdict'}
        score: {type: [number, 'null']}
        max_score: {type: number}
        time_ms: {type: integer}
        memory_kb: {type: integer}
        close: {type: boolean, description: 'For staff: a test ended close to the time limit.'}
        message: {type: string}
        explaining: {type: boolean, description: Feedback is on its way.}
        feedback:
          properties:
            counterexample: {type: object, description: '`input`, `expected`, `actual`, `verdict`, `seed` and `size`; `inferred` if it was made from the input''s format, `unconfirmed` if only one solution vouches for it, and `cut` if it is not shown whole.'}
            crash: {type: object, description: '`kind`, `line`, `file`, `code`, `message` and, for staff, `detail`.'}
            hints: {type: array, items: {type: string}}
            note: {type: string}
            tried: {type: integer, description: How many inputs were tried.}
            obstacle: {type: string, description: 'For staff: why the problem gives no counterexamples.'}
        name: {type: string, description: The user's.}
        counts: {type: string, description: What it is worth to its assignment.}
        warnings: {type: array, items: {type: string}, description: 'That it counts for nothing, or is a stranger''s.'}
        failing_input: {type: object, description: '`test`, the first 16 KB as `text`, and the whole `size`.'}
        late: {type: boolean}
        paths: {type: array, items: {type: string}}
        stale: {type: boolean, description: An edit to the problem could have changed the verdict or the score.}
        revision: {type: string}
        toolchain: {type: string}
        worker: {type: string, description: 'Where it ran, for staff.'}
        cause: {type: string}
        judged_at: {type: string, format: date-time}
        marks:
          description: The parts that staff mark. The submission's `score` and `max_score` include them.
          type: array
          items:
            properties:
              name: {type: string}
              score: {type: [number, 'null'], description: Null until it is marked.}
              max_score: {type: number}
              comment: {type: string}
              by: {type: string}
              at: {type: string, format: date-time}
        comments: {type: array, items: {$ref: '#/components/schemas/Comment'}}
        regrades: {type: array, items: {$ref: '#/components/schemas/Regrade'}}
        tests: {type: array, items: {$ref: '#/components/schemas/Test'}}
        groups:
          type: array
          items:
            properties:
              name: {type: string}
              verdict: {$ref: '#/components/schemas/Verdict'}
              score: {type: number}
              max_score: {type: number}
        files: {type: array, items: {$ref: '#/components/schemas/File'}}
        history: {type: array, description: 'Each judgement, oldest first, with the keys from `verdict` to `groups`.'}
    BatchProgress:
      properties:
        batch: {type: string}
        created_at: {type: string, format: date-time}
        assignment: {type: string}
        done: {type: integer}
        total: {type: integer}
    Limits:
      properties: {time_ms: {type: integer}, memory_bytes: {type: integer}, output_bytes: {type: integer}}
    ProblemUpload:
      description: Has `files`, or else `inputs` and usually `solution`.
      properties:
        id: {type: string, description: 'By default the name of the folder or the archive, or from the title.'}
        files: {type: array, items: {$ref: '#/components/schemas/File'}, description: 'A folder, or one archive.'}
        links: {additionalProperties: {type: string}, description: The file that each link stands for.}
        solution: {type: array, items: {$ref: '#/components/schemas/File'}}
        inputs: {type: array, items: {$ref: '#/components/schemas/File'}}
        title: {type: string}
        statement: {type: string}
        encoding: {type: string}
        time: {type: string, description: 'Like 1s; for a problem that is made, or states none.'}
        memory: {type: string, description: Like 256MB; likewise.}
        replace: {type: boolean}
        check_answers: {type: boolean, description: Warn if the reference contradicts an answer.}
    ProblemEdit:
      description: What is not given stays as it is.
      properties:
        version: {type: string, description: The edit is refused unless the problem still has it.}
        take_over: {type: boolean, description: Lets the course copy a problem that `needs_take_over`.}
        files: {type: array, items: {$ref: '#/components/schemas/File'}, description: To be written.}
        remove: {type: array, items: {type: string}, description: Names of files.}
        title: {additionalProperties: {type: string}, description: 'By language code, which may be empty.'}
        statement: {additionalProperties: {type: string}, description: Likewise. An empty text removes it.}
        time: {type: string}
        memory: {type: string}
        tests:
          type: array
          items:
            properties:
              name: {type: string}
              add: {type: boolean}
              remove: {type: boolean}
              group: {type: string, description: Of a new test; by default the last.}
              input: {type: string}
              answer: {type: string, description: An empty one is left to the reference.}
              sample: {type: boolean}
    ProblemState:
      properties:
        id: {type: string}
        state: {enum: [published, in_progress, failed]}
        error: {type: string}
        warnings: {type: array, items: {type: string}}
        change: {type: string, description: Names the last change since the daemon started.}
        changed_by: {type: string}
        problem: {$ref: '#/components/schemas/Problem'}
        version: {type: string}
        stale: {type: integer, description: How many verdicts are.}
        origin: {enum: [course, bundled, folder, database]}
        folder: {type: string}
        unused_folder: {type: string, description: A watched one that the course's own copy outranks.}
        needs_take_over: {type: boolean}
    ProblemSource:
      properties:
        version: {type: string}
        format: {enum: [none, own, icpc, polygon, hydro, plain, coursework]}
        files: {type: array, items: {properties: {name: {type: string}, size: {type: integer}}}}
        error: {type: string, description: Why the files cannot be read as a problem.}
        edits_settings: {type: boolean, description: 'Whether an edit may give a title, a statement and limits.'}
        edits_tests: {type: boolean, description: 'Whether it may add and remove tests, and choose samples.'}
        has_reference: {type: boolean}
        title: {additionalProperties: {type: string}}
        statement: {additionalProperties: {type: string}}
        time: {type: string}
        memory: {type: string}
        groups: {type: array, items: {type: string}}
        tests:
          type: array
          items:
            properties:
              name: {type: string}
              sample: {type: boolean}
              input: {type: string, description: The name of its file.}
              answer: {type: string, description: Likewise.}
              generated: {type: boolean}
    Verifying:
      properties:
        running: {type: boolean}
        done: {type: integer}
        total: {type: integer, description: Example solutions.}
        error: {type: string}
        last:
          properties:
            version: {type: string}
            at: {type: string, format: date-time}
            report: {description: What `judge problem verify --json` prints.}
        outdated: {type: boolean, description: The problem has changed since.}
    Problem:
      properties:
        id: {type: string}
        title: {additionalProperties: {type: string}, description: By language code.}
        statement: {additionalProperties: {type: string}, description: 'Markdown, by language code.'}
        statement_pdf: {additionalProperties: {type: string}, description: 'One of `statement_files`, by language code.'}
        statement_files: {type: array, items: {type: string}, description: 'The names of its pictures and other files.'}
        attachments: {type: array, items: {type: string}, description: Those of them that are offered beside it.}
        limits: {$ref: '#/components/schemas/Limits'}
        other_languages: {$ref: '#/components/schemas/Limits'}
        languages: {type: array, items: {type: string}}
        max_score: {type: number}
        tests: {type: integer}
        groups:
          type: array
          items: {properties: {name: {type: string}, points: {type: number}, scoring: {type: string}, tests: {type: integer}}}
        samples:
          type: array
          items:
            properties:
              name: {type: string}
              input: {type: string}
              answer: {type: string}
              title: {type: string}
              command: {type: string}
              exit_code: {type: integer}
              errors: {type: string, description: The standard error that is wanted.}
              files: {type: array, items: {properties: {name: {type: string}, text: {type: string}}}}
              expected: {type: array, items: {properties: {name: {type: string}, text: {type: string}}}}
              cut: {type: array, items: {type: string}, description: The parts of which only the first 16 KB are here.}
        passes: {type: integer, description: 'In a multi-pass problem, the most runs on one test.'}
        output_only: {type: boolean, description: 'A submission is the answers, named as in `solution_files`. The inputs are the attachment inputs.zip.'}
        whole_folder: {type: boolean, description: 'A submission is all that is handed in, and not only its program.'}
        solution_files: {type: array, items: {type: string}}
        required: {type: array, items: {type: string}}
        forbidden_includes: {type: array, items: {type: string}}
        forbidden_names: {type: array, items: {type: string}}
        manual: {type: array, items: {properties: {name: {type: string}, points: {type: number}}}}
        error: {type: string, description: 'Why it is disabled or, for staff, judged on its last good revision.'}
    Language:
      properties:
        id: {type: string}
        name: {type: string}
        family: {type: string}
        extensions: {type: array, items: {type: string}}
        headers: {type: array, items: {type: string}}
        variant: {type: boolean, description: It is chosen only by its id.}
        secondary: {type: boolean, description: Its files are code only where no other language's are.}
        accessory: {type: boolean, description: Its files often only go with other work.}
        on_request: {type: boolean, description: It is offered only for a problem that names it.}
        available: {type: boolean}
    User:
      properties:
        name: {type: string}
        display_name: {type: string}
        aliases: {type: array, items: {type: string}}
        identities: {$ref: '#/components/schemas/Identities'}
        provisional: {type: boolean, description: 'Made from a hand-in, and on no roster yet.'}
        staff: {type: boolean, description: False for an assistant.}
        judge0: {type: boolean, description: 'A site that calls Judge0''s API. Its name gets `judge0:` in front.'}
        role: {enum: [student, assistant, staff]}
        section: {type: string}
        has_account: {type: boolean}
        key: {type: string, description: Only when it has just been made.}
    RosterPreview:
      properties:
        rows:
          type: array
          items:
            properties:
              user: {$ref: '#/components/schemas/User'}
              before: {description: 'The user as they are now, or null if they are new.'}
              takes_over: {type: array, description: 'The users, made from hand-ins, who turn out to be them.'}
              gets_key: {type: boolean}
        doubts: {type: array}
        unlisted: {type: array, description: Students with an account who are not on the roster.}
    Comment:
      properties:
        id: {type: integer}
        submission: {type: integer, description: 'The one that it was made on, which may be another with the same files.'}
        file: {type: string, description: A new comment may leave it out if there is only one.}
        line: {type: integer}
        text: {type: string}
        by: {type: string}
        at: {type: string, format: date-time}
        withheld: {type: boolean, description: 'Its assignment was removed before students could read it.'}
    ResultLine:
      description: Each line has one of these keys.
      properties:
        settings: {$ref: '#/components/schemas/Course'}
        batch: {type: object, description: 'As its own route gives it, without its students and submissions.'}
        student: {type: object, description: One of the batch's students.}
        in_batch: {type: integer, description: The id of a submission that counts in the batch.}
        grades: {$ref: '#/components/schemas/Grades', description: Without its students and submissions.}
        grade: {$ref: '#/components/schemas/Grade', description: One of the students of the last grades.}
        submission: {$ref: '#/components/schemas/Submission'}
        end: {type: boolean, description: On the last line.}
    Regrade:
      properties:
        id: {type: integer}
        submission: {type: integer}
        user: {type: string}
        name: {type: string}
        problem: {type: string}
        assignment: {type: [string, 'null']}
        reason: {type: string}
        asked_at: {type: string, format: date-time}
        answer: {type: string}
        answered_by: {type: string}
        answered_at: {type: [string, 'null'], format: date-time, description: Null while it is open.}
    Record:
      properties:
        entries:
          type: array
          items:
            properties:
              id: {type: integer}
              at: {type: string, format: date-time}
              by: {type: string, description: Empty for an edit to a problem's folder.}
              kind: {type: string}
              subject: {type: string}
              user: {type: string}
              name: {type: string}
              what: {type: string, description: 'For people; its wording may change.'}
        next: {type: integer}
    Health:
      properties:
        status: {enum: [ok, degraded, paused]}
        queued: {type: integer}
        running: {type: integer}
        trials: {type: integer, description: Of those that run.}
        error: {type: string, description: Why it is paused.}
        warnings: {type: array, items: {type: string}, description: What else is wrong.}
    Course:
      properties:
        zone: {type: string, description: 'Like `Europe/Berlin`, `UTC` or `+01:00`.'}
        slip_days: {type: integer}
        drop_lowest: {additionalProperties: {type: integer}, description: By category; 0 ends the rule.}
        warnings: {type: array, items: {type: string}, readOnly: true}
        moves: {$ref: '#/components/schemas/Moves'}
    Moves:
      type: array
      readOnly: true
      description: The grades that a change has moved, each with `assignment`, `user`, `name`, `before` and `after`.
    Removal:
      properties:
        name: {type: string}
        dry_run: {type: boolean}
        submissions: {type: integer}
        moves: {$ref: '#/components/schemas/Moves'}
    Student:
      properties:
        user: {$ref: '#/components/schemas/User'}
        assignments: {type: array, items: {$ref: '#/components/schemas/Assignment'}, description: With their grade and decisions.}
        total: {type: [number, 'null']}
        max_score: {type: number}
        excused: {type: boolean}
        dropped: {type: array, items: {type: string}}
        slip_days_left: {type: integer}
    Assignment:
      required: [name, problems]
      properties:
        name: {type: string}
        title: {type: string}
        problems: {type: array, items: {properties: {problem: {type: string}, points: {type: number}}}}
        opens: {type: [string, 'null'], format: date-time}
        due: {type: [string, 'null'], format: date-time}
        closes: {type: [string, 'null'], format: date-time}
        zone: {type: string, description: By default the course's.}
        late_percent: {type: number}
        late_period_ms: {type: [integer, 'null'], description: 'Without it, the penalty is taken once.'}
        late_period_days: {type: integer, description: How much of the period is days on the calendar.}
        grace_ms: {type: integer}
        slip_days: {type: integer}
        attempts: {type: integer}
        weight: {type: number}
        category: {type: string}
        count: {enum: [best, latest]}
        exam: {type: boolean}
        scoreboard: {type: boolean}
        warnings: {type: array, items: {type: string}, readOnly: true, description: 'For staff: what in it has no effect.'}
        moves: {$ref: '#/components/schemas/Moves'}
        released: {type: boolean, readOnly: true}
        phase: {enum: [upcoming, open, closed], readOnly: true}
        grade: {$ref: '#/components/schemas/Grade', readOnly: true, description: A student's own.}
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}, readOnly: true, description: For staff.}
    Assignments:
      properties: {assignments: {type: array, items: {$ref: '#/components/schemas/Assignment'}}}
    Decision:
      required: [user, kind]
      properties:
        user: {type: string}
        kind: {enum: [extend, score, excuse, void, keep, add, attempts], description: Only an export with `no_lower` makes a `keep`.}
        problem: {type: string}
        score: {type: number}
        submission: {type: integer, readOnly: true, description: 'Of a `keep`, which may count with `share` of the tests'' points.'}
        share: {type: number, readOnly: true}
        extra_ms: {type: integer}
        extra_days: {type: integer, description: 'How much of `extra_ms` is days on the calendar, which keep the hour.'}
        until: {type: string, format: date-time}
        opens: {type: string, format: date-time, description: The start of a make-up sitting.}
        attempts: {type: integer}
        name: {type: string, readOnly: true}
        no_effect: {type: string, readOnly: true, description: Why it has none.}
        warnings: {type: array, items: {type: string}, readOnly: true}
        reason: {type: string}
        id: {type: integer, readOnly: true}
        assignment: {type: string, readOnly: true}
        by: {type: string, readOnly: true}
        at: {type: string, format: date-time, readOnly: true}
        undone_by: {type: string, readOnly: true}
        undone_at: {type: string, format: date-time, readOnly: true}
    Grade:
      properties:
        user: {type: string}
        name: {type: string}
        aliases: {type: array, items: {type: string}}
        identities: {$ref: '#/components/schemas/Identities'}
        flagged: {type: boolean, description: A note says that staff should look before relying on the grade.}
        opens: {type: [string, 'null'], format: date-time}
        due: {type: [string, 'null'], format: date-time}
        closes: {type: [string, 'null'], format: date-time}
        problems:
          type: array
          items:
            properties:
              problem: {type: string}
              score: {type: [number, 'null']}
              submission: {type: [integer, 'null']}
              late: {type: boolean}
              excused: {type: boolean}
              judged: {type: [number, 'null'], description: Its points before the penalty and any adjustment.}
              penalty_percent: {type: number}
              kept: {type: boolean, description: 'The tests'' share of `judged` is as it was published.'}
              overruled: {type: boolean, description: 'A score, an excuse or a void stands in its place.'}
              undated: {type: boolean, description: 'It was imported after the deadline, with no time of hand-in.'}
              submitted_at: {type: string, format: date-time}
              attempt: {type: integer}
              attempts: {type: integer}
              marked: {type: number, description: How much of `judged` is marks by staff.}
              unmarked: {$ref: '#/components/schemas/Unmarked'}
        total: {type: [number, 'null'], description: 'To hundredths, like every `score`.'}
        exact_total: {type: [number, 'null'], description: For adding up and scaling.}
        absent: {type: boolean}
        excused: {type: boolean}
        void: {type: boolean}
        attempts_allowed: {type: integer}
        slip_days: {type: integer}
        slip_days_available: {type: integer}
        explanation: {type: array, items: {type: string}}
        notes: {type: array, items: {type: string}}
    Grades:
      properties:
        assignment: {$ref: '#/components/schemas/Assignment'}
        students: {type: array, items: {$ref: '#/components/schemas/Grade'}}
        submissions: {type: array, items: {$ref: '#/components/schemas/Submission'}, description: Those that count.}
        published_at: {type: [string, 'null'], format: date-time}
        changes:
          type: array
          items:
            properties:
              user: {type: string}
              published: {type: [number, 'null']}
              total: {type: [number, 'null']}
              keepable: {type: boolean, description: '`no_lower` would raise it.'}
    Export:
      properties:
        totals: {additionalProperties: {type: [number, 'null']}, description: By user.}
        no_lower: {type: boolean}
        falls: {type: array, readOnly: true, description: 'Those below the export before, as in `changes`.'}
    TermExport:
      properties:
        assignments: {type: array, items: {type: string}, description: Those that were totalled.}
        totals: {additionalProperties: {type: [number, 'null']}, description: By user.}
        max_score: {type: number}
        draft: {type: boolean, description: Record nothing.}
        falls: {type: array, readOnly: true, description: Those with a lower share of the maximum than in the export before.}
    Scoreboard:
      properties:
        assignment: {$ref: '#/components/schemas/Assignment'}
        rows:
          type: array
          items:
            properties: {rank: {type: integer}, name: {type: string}, scores: {type: array}, total: {type: number}, own: {type: boolean}}
    Term:
      properties:
        assignments: {type: array, items: {$ref: '#/components/schemas/Grades'}}
        max_score: {type: number}
        totals: {additionalProperties: {type: [number, 'null']}, description: By user.}
        dropped: {additionalProperties: {type: array, items: {type: string}}, description: By user.}
    Platform:
      required: [issuer, client_id, auth_url, token_url, keys_url, addresses, site]
      properties:
        id: {type: integer, readOnly: true}
        issuer: {type: string}
        client_id: {type: string}
        auth_url: {type: string}
        token_url: {type: string}
        keys_url: {type: string}
        token_audience: {type: string, description: By default the `token_url`.}
        addresses: {type: array, items: {type: string}, description: The origins of its pages and services.}
        site: {type: string, description: The judge's own address.}
    Invitation:
      required: [address, site]
      properties:
        address: {type: string, description: The course site's.}
        site: {type: string, description: The judge's own address.}
        url: {type: string, readOnly: true}
        expires_at: {type: string, format: date-time, readOnly: true}
    ToolSettings:
      properties:
        launch_url: {type: string}
        login_url: {type: string}
        keys_url: {type: string}
        canvas_json: {type: string, description: To paste into a developer key.}
    SiteCourse:
      properties:
        id: {type: integer}
        platform: {type: integer}
        deployment: {type: string}
        context: {type: string, description: The platform's id for it.}
        title: {type: string}
        connected: {type: boolean}
        asked_by: {type: string, description: The teacher who last came from it while it was not connected.}
        roster_read_at: {type: [string, 'null'], format: date-time}
    LineItem:
      description: A column of a gradebook, with how many grades are in each state.
      properties:
        id: {type: integer}
        label: {type: string}
        assignment: {type: string}
        sent: {type: integer}
        waiting: {type: integer}
        held: {type: integer}
        refused: {type: integer}
        differs: {type: integer}
        trouble: {type: string}
    ContestSettings:
      properties:
        title: {type: string}
        style: {enum: [icpc, ioi]}
        start: {type: string, format: date-time}
        duration_ms: {type: integer}
        freeze_ms: {type: integer}
        penalty_minutes: {type: integer}
        compile_penalty: {type: boolean}
        languages: {type: array, items: {type: string}}
        public: {type: boolean}
        practice: {type: boolean}
    ContestChange:
      description: What is not given stays as it is.
      $ref: '#/components/schemas/ContestSettings'
      properties:
        problems: {type: array, items: {type: string}}
        thawed: {type: boolean}
        finalized: {type: boolean}
    ContestProblem:
      properties:
        id: {type: string}
        label: {type: string}
        color: {type: string}
        rgb: {type: string}
    Contest:
      $ref: '#/components/schemas/ContestSettings'
      properties:
        name: {type: string}
        problems:
          description: Only staff get them before the start.
          type: array
          items: {$ref: '#/components/schemas/ContestProblem'}
        thawed_at: {type: [string, 'null'], format: date-time, readOnly: true}
        finalized_at: {type: [string, 'null'], format: date-time, readOnly: true}
        teams: {type: array, items: {$ref: '#/components/schemas/Team'}}
        groups:
          type: array
          items: {properties: {id: {type: string}, name: {type: string}, type: {type: string}, icpc_id: {type: string}}}
        organizations:
          type: array
          items:
            properties:
              id: {type: string}
              name: {type: string}
              formal_name: {type: string}
              country: {type: string}
              icpc_id: {type: string}
        accounts:
          description: In an answer, only those whose password has just been made.
          type: array
          items:
            properties:
              username: {type: string}
              password: {type: string, description: An empty one is made up.}
              name: {type: string}
              team: {type: string}
              role: {enum: [student, assistant, staff], description: A team's is student.}
        phase: {enum: [upcoming, running, ended], readOnly: true}
        frozen: {type: boolean, readOnly: true}
        own_team: {type: string, readOnly: true}
        warnings: {type: array, items: {type: string}, readOnly: true}
    Contests:
      properties:
        contests: {type: array, items: {$ref: '#/components/schemas/Contest'}}
    Team:
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string}
        icpc_id: {type: string}
        organization: {type: string}
        groups: {type: array, items: {type: string}}
        hidden: {type: boolean}
        disqualified: {type: boolean}
        members: {type: array, items: {type: string}, description: Only staff get them. Setting a contest ignores them.}
    NewTeams:
      properties:
        teams: {type: array, items: {$ref: '#/components/schemas/Team'}, description: Each needs only a name.}
    TeamChange:
      description: What is not given stays as it is.
      properties:
        name: {type: string}
        hidden: {type: boolean}
        disqualified: {type: boolean}
        members: {type: array, items: {type: string}, description: The team's own accounts stay.}
        new_password: {type: boolean}
    Standings:
      properties:
        style: {enum: [icpc, ioi]}
        frozen: {type: boolean}
        problems: {type: array, items: {$ref: '#/components/schemas/ContestProblem'}}
        rows:
          type: array
          items:
            properties:
              rank: {type: integer}
              team: {type: string}
              name: {type: string}
              solved: {type: integer}
              penalty: {type: integer}
              score: {type: number}
              last_minute: {type: [integer, 'null']}
              problems:
                type: array
                items:
                  properties:
                    judged: {type: integer}
                    pending: {type: integer}
                    solved: {type: boolean}
                    first: {type: boolean}
                    minute: {type: [integer, 'null'], description: 'When it was solved, or when its score last rose.'}
                    score: {type: number}
    Clarification:
      properties:
        id: {type: integer, readOnly: true}
        text: {type: string}
        problem: {type: string, description: Its id; in a request also its label.}
        from_team: {type: string, readOnly: true}
        to_team: {type: string}
        reply_to: {type: integer}
        to_all: {type: boolean, writeOnly: true, description: Otherwise an answer goes to the team that asked.}
        quote: {type: boolean, writeOnly: true, description: The answer starts with the question.}
        at: {type: string, format: date-time, readOnly: true}
        by: {type: string, readOnly: true}
    Clarifications:
      properties:
        clarifications: {type: array, items: {$ref: '#/components/schemas/Clarification'}}
    LtiStatus:
      properties:
        platforms:
          type: array
          items:
            $ref: '#/components/schemas/Platform'
            properties:
              courses:
                type: array
                items:
                  $ref: '#/components/schemas/SiteCourse'
                  properties:
                    students: {type: integer}
                    staff: {type: integer}
                    warnings: {type: array, items: {type: string}}
                    line_items: {type: array, items: {$ref: '#/components/schemas/LineItem'}}
    SiteGrades:
      properties:
        grades:
          type: array
          items:
            properties:
              line_item: {type: integer}
              column: {type: string}
              assignment: {type: string}
              user: {type: string}
              name: {type: string}
              state: {enum: [sent, waiting, held, refused, differs]}
              score: {type: [number, 'null']}
              on_site: {type: [number, 'null'], description: The last that the course site took.}
              reason: {type: string}
              tried_at: {type: string, format: date-time}
              retry_at: {type: string, format: date-time}
