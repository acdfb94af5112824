# Code generated from the annotations in handlers by go generate ./... DO NOT EDIT.
openapi: 3.0.3
info:
  description: |-
    Play Kalah (mancala) against the computer or another player, and analyse any position.

    The sides are south, who creates the game, and north. Each has 1 to 12 pits, usually 6, numbered in sowing order. A position is south's pits and store, north's pits and store, and the side to move: `4,4,4,4,4,4,0/4,4,4,4,4,4,0/s`.

    A body is read as JSON whatever its Content-Type. An unknown field or query parameter is refused. A 2xx answer means that the change is on disk, and a 4xx that nothing changed. After a 5xx or no answer, retry with `version`.
  title: Kalah
  version: "1"
servers:
  - url: /
paths:
  /api/v1/analysis:
    get:
      description: Needs no game and no token. The search stops if the caller hangs up.
      operationId: analyse
      parameters:
        - description: 'No captures: a last seed that falls in a pit with seeds picks them all up and sows on. Not with emptyCapture.'
          in: query
          name: avalanche
          schema:
            default: false
            type: boolean
        - description: Capture even if the opposite pit is empty.
          in: query
          name: emptyCapture
          schema:
            default: false
            type: boolean
        - description: How many of the best moves get a score. The default is all of them.
          in: query
          name: lines
          schema:
            default: 12
            maximum: 12
            minimum: 1
            type: integer
        - description: South's pits and store, north's pits and store, and the side to move.
          example: 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s
          in: query
          name: position
          required: true
          schema:
            type: string
        - description: 'A ceiling: the answer comes sooner once it is proven.'
          in: query
          name: timeMs
          schema:
            default: 1000
            maximum: 10000
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
          description: The analysis
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Analyse a position
      tags:
        - analysis
  /api/v1/games:
    post:
      description: A game created with a token can be changed only by its players. One created without can be played by anyone who has its id, and counts in no record. A remote game needs a token.
      operationId: createGame
      parameters:
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      requestBody:
        content:
          application/json:
            example:
              level: medium
            schema:
              $ref: '#/components/schemas/CreateGame'
        description: The kind of game
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The game, and the computer's moves if it went first
          headers:
            Location:
              description: The game's path
              schema:
                type: string
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Create a game
      tags:
        - games
  /api/v1/games/{id}:
    get:
      operationId: getGame
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: Wait until the version is higher than this, 25 s at most, then answer either way.
          in: query
          name: after
          schema:
            minimum: 0
            type: integer
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
            text/plain:
              schema:
                type: string
          description: The game
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Read a game, or wait for it to change
      tags:
        - games
  /api/v1/games/{id}/events:
    get:
      description: 'Unnamed server-sent events: the present state at once, then each change. Each event''s data is an Outcome and its id is the version. Quick changes may arrive as one. The stream ends when the game is cancelled or erased, or the server stops.'
      operationId: events
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: The longest silence, after which a comment is sent.
          in: query
          name: heartbeatMs
          schema:
            default: 15000
            maximum: 15000
            minimum: 1000
            type: integer
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: The stream
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Follow a game live
      tags:
        - games
  /api/v1/games/{id}/hint:
    post:
      description: Analyses the game on the caller's turn, for a second at most. The game is assisted for good; its version stays.
      operationId: hint
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              $ref: '#/components/schemas/Versioned'
        description: The version
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
          description: The analysis
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: version_conflict (with game), game_over, not_your_turn, or not_available in a remote game
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Get a hint
      tags:
        - analysis
  /api/v1/games/{id}/join:
    post:
      description: Takes north and starts the clock. Repeating it is harmless.
      operationId: join
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      requestBody:
        content:
          application/json:
            example:
              invite: w3y4z5k3v7q2x7m4n6p5r6t2aa
            schema:
              $ref: '#/components/schemas/JoinGame'
        description: The invite
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The game, with no moves
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'forbidden: a wrong invite'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'not_available: the seat is taken, the game is the caller''s own, or it is not remote'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Join a remote game
      tags:
        - games
  /api/v1/games/{id}/moves:
    get:
      operationId: listMoves
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: The index of the first move.
          in: query
          name: from
          schema:
            default: 0
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveList'
          description: The moves
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: List a game's moves with their steps
      tags:
        - games
    post:
      description: Sows a pit on the caller's side, then plays the computer's whole turn unless reply is false. Both are stored together or not at all. A move that loses a race is refused, never replayed on the new board.
      operationId: move
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      requestBody:
        content:
          application/json:
            example:
              pit: 3
            schema:
              $ref: '#/components/schemas/PlayMove'
        description: The move
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The game, and the moves played
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: version_conflict (with game), game_over, not_your_turn, or not_available while the game waits
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: invalid_request (with errors), or illegal_move for an empty pit (with legalMoves)
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Play a move
      tags:
        - games
  /api/v1/games/{id}/rematch:
    post:
      description: In a finished remote game. The first player to call gets a waiting game that only the opponent can take, and the old game shows its id as rematch. The opponent's call starts that same game. It has the same settings and deal, and the other player moves first. Repeating it is harmless.
      operationId: rematch
      parameters:
        - description: The finished game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The new game
          headers:
            Location:
              description: The new game's path
              schema:
                type: string
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'game_not_over, or not_available: the game is not remote, or the opponent is gone'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Offer or accept a rematch
      tags:
        - games
  /api/v1/games/{id}/reply:
    post:
      description: Plays the computer's turn if one is due. Otherwise, or when another request got there first or the version is not the present one, answers with no moves.
      operationId: reply
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              $ref: '#/components/schemas/Versioned'
        description: The version
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The game, and the computer's moves
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          $ref: '#/components/responses/NotFound'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Have the computer move
      tags:
        - games
  /api/v1/games/{id}/resign:
    post:
      description: The caller loses; in a local game, the side to move. A waiting game is cancelled and removed, which is also how a rematch is declined.
      operationId: resign
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              $ref: '#/components/schemas/Versioned'
        description: The version
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The finished or cancelled game, with no moves
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: version_conflict (with game) or game_over
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Resign
      tags:
        - games
  /api/v1/games/{id}/review:
    get:
      description: Judges every move, in five seconds at most.
      operationId: review
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: A verdict on each move
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: game_not_over
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Review a finished game
      tags:
        - analysis
  /api/v1/games/{id}/undo:
    post:
      description: Takes back the caller's last move and the computer's moves after it; in a local game, one move. It reopens a finished game, and after a resignation takes back only that. The game is assisted for good.
      operationId: undo
      parameters:
        - description: The game's id
          in: path
          name: id
          required: true
          schema:
            type: string
        - description: text draws the board for a terminal.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - text
            type: string
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              $ref: '#/components/schemas/Versioned'
        description: The version
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
            text/plain:
              schema:
                type: string
          description: The game, with no moves
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: version_conflict (with game), nothing_to_undo, or not_available in a remote game
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Take back a move
      tags:
        - games
  /api/v1/players:
    post:
      description: 'There are no accounts: the token is the player. It is shown once and stored hashed. This call ignores any token sent with it.'
      operationId: createPlayer
      requestBody:
        content:
          application/json:
            example:
              name: Ada
            schema:
              $ref: '#/components/schemas/CreatePlayer'
        description: The name, or a link
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credentials'
          description: The player and their token
        "400":
          $ref: '#/components/responses/BadRequest'
        "403":
          $ref: '#/components/responses/Forbidden'
        "404":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'not_found: there is no such link'
        "410":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: link_used or link_expired
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      summary: Create a player, or get another token from a link
      tags:
        - players
  /api/v1/players/me:
    delete:
      description: 'Revokes every token, link and cookie, then erases the player, their records and their games. Remote games stay for the opponent: resigned if running, with the name removed.'
      operationId: erasePlayer
      responses:
        "204":
          description: Erased
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Erase your player
      tags:
        - players
    get:
      operationId: getPlayer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: The token's holder
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Read your player
      tags:
        - players
    patch:
      operationId: renamePlayer
      requestBody:
        content:
          application/json:
            example:
              name: Ada
            schema:
              $ref: '#/components/schemas/RenamePlayer'
        description: The new name
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: The renamed player
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Change your name
      tags:
        - players
  /api/v1/players/me/cookie:
    post:
      description: Sets a long-lived HttpOnly cookie, which outlasts a browser's clearing of script storage. It is good for nothing but /players/recall.
      operationId: rememberPlayer
      responses:
        "204":
          description: The cookie is set
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Have a browser remember your player
      tags:
        - players
  /api/v1/players/me/events:
    get:
      description: 'Events as for one game: first the present state of your unfinished games, then each change to any of your games. Other games and rooms can be added, so that one connection serves for everything.'
      operationId: playerEvents
      parameters:
        - description: The ids of up to 50 games to watch as well, between commas.
          in: query
          name: games
          schema:
            type: string
        - description: The longest silence, after which a comment is sent.
          in: query
          name: heartbeatMs
          schema:
            default: 15000
            maximum: 15000
            minimum: 1000
            type: integer
        - description: The codes of up to 50 rooms, between commas. Their events are named room.
          in: query
          name: rooms
          schema:
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: The stream
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'not_found: one of the rooms does not exist'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Follow all your games live
      tags:
        - players
  /api/v1/players/me/games:
    get:
      description: Games created and games joined, newest first.
      operationId: listGames
      parameters:
        - description: The nextCursor of the page before.
          in: query
          name: cursor
          schema:
            type: string
        - description: Games on a page.
          in: query
          name: limit
          schema:
            default: 20
            maximum: 100
            minimum: 1
            type: integer
        - description: Only games at this stage.
          in: query
          name: status
          schema:
            enum:
              - waiting
              - playing
              - finished
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
          description: A page of games
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: List your games
      tags:
        - players
  /api/v1/players/me/links:
    post:
      description: The link is good once, for ten minutes. POST it to /players to get another token for the same player.
      operationId: createLink
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Link'
          description: The link
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Get a link for another device
      tags:
        - players
  /api/v1/players/me/records:
    get:
      description: 'A game that shows counted counts once, by its present result: undoing a finished game withdraws the result.'
      operationId: getRecords
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Records'
          description: The records
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Read your records
      tags:
        - players
  /api/v1/players/recall:
    post:
      description: Answers with another token for the player whom this browser remembers. This call ignores any token sent with it.
      operationId: recallPlayer
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credentials'
          description: The player and a new token
        "204":
          description: There is no cookie, or its player is erased
        "400":
          $ref: '#/components/responses/BadRequest'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      summary: Get a token from the cookie
      tags:
        - players
  /api/v1/position:
    get:
      description: Needs no game and no token, and stores nothing.
      operationId: getPosition
      parameters:
        - description: 'No captures: a last seed that falls in a pit with seeds picks them all up and sows on. Not with emptyCapture.'
          in: query
          name: avalanche
          schema:
            default: false
            type: boolean
        - description: Capture even if the opposite pit is empty.
          in: query
          name: emptyCapture
          schema:
            default: false
            type: boolean
        - description: Pits between commas, each on the side then to move.
          in: query
          name: moves
          schema:
            type: string
        - description: South's pits and store, north's pits and store, and the side to move.
          example: 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s
          in: query
          name: position
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
          description: The position after the moves, and the moves with their steps
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "422":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: invalid_request (with errors), or illegal_move (with moveIndex and legalMoves)
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Play moves from a position
      tags:
        - analysis
  /api/v1/puzzles:
    get:
      description: Lets a client choose one that its player has not solved.
      operationId: listPuzzles
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleIndex'
          description: Every id, by difficulty
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: List the puzzles
      tags:
        - puzzles
  /api/v1/puzzles/daily:
    get:
      description: It changes at midnight UTC.
      operationId: dailyPuzzle
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
          description: The puzzle
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Get the puzzle of the day
      tags:
        - puzzles
  /api/v1/puzzles/random:
    get:
      operationId: randomPuzzle
      parameters:
        - description: Without it, a puzzle of any difficulty.
          in: query
          name: difficulty
          schema:
            enum:
              - easy
              - medium
              - hard
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
          description: The puzzle
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Get a random puzzle
      tags:
        - puzzles
  /api/v1/puzzles/{id}:
    get:
      operationId: getPuzzle
      parameters:
        - description: The puzzle's id
          in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
          description: The puzzle
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Get a puzzle
      tags:
        - puzzles
  /api/v1/qr:
    post:
      description: For showing a room's or a link's address. It stores nothing.
      operationId: drawQR
      requestBody:
        content:
          application/json:
            example:
              text: https://example.com/#/room/7K3M9QXD
            schema:
              $ref: '#/components/schemas/DrawQR'
        description: The text
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QR'
          description: The code
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Draw a QR code
      tags:
        - service
  /api/v1/review:
    get:
      description: Judges every move as a game's review does, in five seconds at most. The game need not be over. Needs no token, and stores nothing.
      operationId: reviewLine
      parameters:
        - description: 'No captures: a last seed that falls in a pit with seeds picks them all up and sows on. Not with emptyCapture.'
          in: query
          name: avalanche
          schema:
            default: false
            type: boolean
        - description: Capture even if the opposite pit is empty.
          in: query
          name: emptyCapture
          schema:
            default: false
            type: boolean
        - description: Pits between commas, each on the side then to move.
          in: query
          name: moves
          schema:
            type: string
        - description: South's pits and store, north's pits and store, and the side to move.
          example: 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s
          in: query
          name: position
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
          description: A verdict on each move
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "422":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: invalid_request (with errors), or illegal_move (with moveIndex and legalMoves)
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Review moves from a position
      tags:
        - analysis
  /api/v1/rooms:
    post:
      description: 'The caller is its host. A room is not listed anywhere: only its code leads to it.'
      operationId: createRoom
      requestBody:
        content:
          application/json:
            example:
              name: Friday club
            schema:
              $ref: '#/components/schemas/CreateRoom'
        description: The room's name and its kind of game
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: The room
          headers:
            Location:
              description: The room's path
              schema:
                type: string
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          $ref: '#/components/responses/Forbidden'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Open a room
      tags:
        - rooms
  /api/v1/rooms/{code}:
    get:
      operationId: getRoom
      parameters:
        - description: The room's code, in any letter case
          in: path
          name: code
          required: true
          schema:
            type: string
        - description: csv gives the standings for a spreadsheet.
          in: query
          name: format
          schema:
            default: json
            enum:
              - json
              - csv
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
            text/csv:
              schema:
                type: string
          description: The room
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Read a room
      tags:
        - rooms
  /api/v1/rooms/{code}/close:
    post:
      description: Nobody is paired any more. Running games go on and count, and the standings can still be read. Repeating it is harmless.
      operationId: closeRoom
      parameters:
        - description: The room's code, in any letter case
          in: path
          name: code
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
          description: The closed room
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'forbidden: the caller is not the host'
        "404":
          $ref: '#/components/responses/NotFound'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Close your room
      tags:
        - rooms
  /api/v1/rooms/{code}/events:
    get:
      description: 'Server-sent events named room: the present state at once, then each change. Each event''s data is a Room. Quick changes arrive as one.'
      operationId: roomEvents
      parameters:
        - description: The room's code, in any letter case
          in: path
          name: code
          required: true
          schema:
            type: string
        - description: The longest silence, after which a comment is sent.
          in: query
          name: heartbeatMs
          schema:
            default: 15000
            maximum: 15000
            minimum: 1000
            type: integer
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: The stream
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "404":
          $ref: '#/components/responses/NotFound'
        "422":
          $ref: '#/components/responses/UnprocessableEntity'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - {}
        - token: []
      summary: Follow a room live
      tags:
        - rooms
  /api/v1/rooms/{code}/members/{playerId}:
    delete:
      description: Their running game is resigned, and they cannot come back.
      operationId: removeMember
      parameters:
        - description: The room's code, in any letter case
          in: path
          name: code
          required: true
          schema:
            type: string
        - description: The member's id
          in: path
          name: playerId
          required: true
          schema:
            type: string
      responses:
        "204":
          description: Removed
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'forbidden: the caller is not the host'
        "404":
          $ref: '#/components/responses/NotFound'
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Remove a member from your room
      tags:
        - rooms
  /api/v1/rooms/{code}/seek:
    post:
      description: Joins the room and waits, 25 s at most. A player who has a running game in the room gets that one. Nobody is paired whose request has ended.
      operationId: seek
      parameters:
        - description: The room's code, in any letter case
          in: path
          name: code
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pairing'
          description: 'The game or, if nobody came, an empty object: ask again'
        "400":
          $ref: '#/components/responses/BadRequest'
        "401":
          $ref: '#/components/responses/Unauthorized'
        "403":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'forbidden: the host has removed the caller'
        "404":
          $ref: '#/components/responses/NotFound'
        "409":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: room_closed or room_full
        "413":
          $ref: '#/components/responses/RequestEntityTooLarge'
        "429":
          $ref: '#/components/responses/TooManyRequests'
        "503":
          $ref: '#/components/responses/ServiceUnavailable'
      security:
        - token: []
      summary: Wait for an opponent in a room
      tags:
        - rooms
  /healthz:
    get:
      operationId: health
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: It is
      summary: Check that the server is up
      tags:
        - service
  /readyz:
    get:
      operationId: ready
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: It can
        "503":
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          description: 'unavailable: the disk is full or failing'
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                type: integer
      summary: Check that the server can store new games
      tags:
        - service
components:
  responses:
    BadRequest:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'malformed_request: not JSON, an unknown field or parameter, a parameter with no value, or a wrong type'
    Forbidden:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'forbidden: another player''s game, or a request from another site''s page'
    NotFound:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'not_found: there is no such game, room or puzzle'
    RequestEntityTooLarge:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'too_large: the body is over 16 KiB'
    ServiceUnavailable:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'unavailable: wait for Retry-After, then retry with version'
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    TooManyRequests:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'rate_limited: wait for Retry-After'
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    Unauthorized:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'unauthorized: a wrong token, or none where one is needed'
    UnprocessableEntity:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: 'invalid_request (with errors): a value is missing or out of range'
  schemas:
    Analysis:
      properties:
        avalanche:
          description: There are no captures. A last seed that falls in a pit with seeds picks them all up and sows on.
          type: boolean
        bestPit:
          description: Absent in a finished position.
          example: 3
          maximum: 12
          minimum: 1
          type: integer
        bestTurn:
          description: Every pit of the best whole turn, in order; empty in a finished position.
          example:
            - 3
            - 6
          items:
            type: integer
          type: array
        depth:
          example: 21
          type: integer
        elapsedMs:
          example: 310
          type: integer
        emptyCapture:
          description: A capture takes the last seed even if the opposite pit is empty.
          type: boolean
        exact:
          description: The score is proven, and no move is better.
          type: boolean
        moves:
          description: The best moves, best first.
          items:
            $ref: '#/components/schemas/Line'
          type: array
        nodes:
          example: 1200000
          type: integer
        position:
          description: The position that was analysed, as this API writes it.
          example: 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s
          type: string
        score:
          description: The final difference of the stores under best play, seen from the side to move.
          example: 8
          type: integer
      required:
        - avalanche
        - bestTurn
        - depth
        - elapsedMs
        - emptyCapture
        - exact
        - moves
        - nodes
        - position
        - score
      type: object
    Board:
      properties:
        north:
          $ref: '#/components/schemas/Row'
        south:
          $ref: '#/components/schemas/Row'
      required:
        - north
        - south
      type: object
    CreateGame:
      properties:
        avalanche:
          description: 'No captures: a last seed that falls in a pit with seeds picks them all up and sows on. Not with emptyCapture. Default: false.'
          type: boolean
        deal:
          description: random gives both sides the same uneven row. fair is uneven and a proven draw, and exists for 6 pits, 3 to 5 seeds and the capture rules. The default is even, but in a room it is fair where that exists.
          enum:
            - even
            - random
            - fair
          type: string
        emptyCapture:
          description: 'Capture even if the opposite pit is empty. Default: false.'
          type: boolean
        first:
          description: 'The side that moves first. In a room the players take turns to sit there. Default: south.'
          enum:
            - south
            - north
            - random
          type: string
        level:
          description: 'Listed from the weakest to the strongest. Default: medium.'
          enum:
            - easy
            - novice
            - casual
            - medium
            - skilled
            - strong
            - hard
          example: medium
          type: string
        moveTimeMs:
          description: 'Remote games only: whoever takes longer over one move loses. The clock starts at the join.'
          maximum: 86400000
          minimum: 1000
          type: integer
        opponent:
          description: 'In a local game one caller plays both sides. In a remote game another player joins. Default: computer.'
          enum:
            - computer
            - local
            - remote
          type: string
        pits:
          description: 'On each side. Default: 6.'
          maximum: 12
          minimum: 1
          type: integer
        position:
          description: Start here instead; not with pits, seedsPerPit, deal or first. The game counts in no record.
          type: string
        randomSeed:
          description: The same seed gives the same deal and coin toss, and the same moves then get the same replies from every level but hard.
          format: int64
          type: integer
        reply:
          description: 'False: the computer does not move in this request; POST to reply makes it. Default: true.'
          type: boolean
        seedsPerPit:
          description: '4 is the usual game, 6 the classic long one. Default: 4.'
          maximum: 12
          minimum: 1
          type: integer
      type: object
    CreatePlayer:
      properties:
        link:
          description: From /players/me/links on the other device; not with name.
          type: string
        name:
          description: 'At least one visible character, and no control characters. Default: Guest.'
          example: Ada
          maxLength: 40
          type: string
      type: object
    CreateRoom:
      properties:
        avalanche:
          description: 'No captures: a last seed that falls in a pit with seeds picks them all up and sows on. Not with emptyCapture. Default: false.'
          type: boolean
        deal:
          description: random gives both sides the same uneven row. fair is uneven and a proven draw, and exists for 6 pits, 3 to 5 seeds and the capture rules. The default is even, but in a room it is fair where that exists.
          enum:
            - even
            - random
            - fair
          type: string
        emptyCapture:
          description: 'Capture even if the opposite pit is empty. Default: false.'
          type: boolean
        first:
          description: 'The side that moves first. In a room the players take turns to sit there. Default: south.'
          enum:
            - south
            - north
            - random
          type: string
        moveTimeMs:
          description: Whoever takes longer over one move loses.
          maximum: 86400000
          minimum: 1000
          type: integer
        name:
          description: No control characters.
          example: Friday club
          maxLength: 40
          type: string
        opponent:
          description: A room's games are always remote.
          enum:
            - remote
          type: string
        pits:
          description: 'On each side. Default: 6.'
          maximum: 12
          minimum: 1
          type: integer
        position:
          description: Start here instead; not with pits, seedsPerPit, deal or first. The game counts in no record.
          type: string
        randomSeed:
          description: The same seed gives the same deal and coin toss, and the same moves then get the same replies from every level but hard.
          format: int64
          type: integer
        seedsPerPit:
          description: '4 is the usual game, 6 the classic long one. Default: 4.'
          maximum: 12
          minimum: 1
          type: integer
      type: object
    Credentials:
      properties:
        id:
          example: p7d2m4n6q3r5t2w3y4z5abcdea
          type: string
        name:
          example: Guest
          type: string
        token:
          description: 'Shown only this once. Send it as Authorization: Bearer TOKEN.'
          type: string
      required:
        - id
        - name
        - token
      type: object
    DrawQR:
      properties:
        text:
          example: https://example.com/#/room/7K3M9QXD
          maxLength: 500
          type: string
      required:
        - text
      type: object
    FieldError:
      properties:
        field:
          example: pit
          type: string
        message:
          example: pit must be from 1 to 6, not 7
          type: string
        pit:
          description: 'In a position: which number of that row is wrong, counted from 1. The last is the store.'
          type: integer
        side:
          description: 'In a position: the row in which the fault lies, if it lies in one.'
          enum:
            - south
            - north
          type: string
      required:
        - field
        - message
      type: object
    Game:
      properties:
        assisted:
          description: Set for good by a hint or an undo.
          type: boolean
        avalanche:
          description: There are no captures. A last seed that falls in a pit with seeds picks them all up and sows on.
          type: boolean
        board:
          $ref: '#/components/schemas/Board'
        canUndo:
          description: Whether there is a move or a resignation that its players can take back.
          type: boolean
        counted:
          description: Whether its result goes into its player's records.
          type: boolean
        createdAt:
          format: date-time
          type: string
        deal:
          description: Absent if the start is a supplied position.
          enum:
            - even
            - random
            - fair
          type: string
        emptyCapture:
          description: A capture takes the last seed even if the opposite pit is empty.
          type: boolean
        history:
          description: The moves that stand, first to last.
          items:
            $ref: '#/components/schemas/Ply'
          type: array
        id:
          description: Anyone who has the id can watch the game.
          example: k3v7q2x7m4n6p5r6t2w3y4z5aa
          type: string
        invite:
          description: What the opponent needs to join. Shown only to the creator while the game waits, and never in an event.
          type: string
        legalMoves:
          description: The pits that the side to move may sow.
          example:
            - 1
            - 2
            - 4
            - 5
            - 6
          items:
            type: integer
          type: array
        level:
          description: Only in games against the computer.
          enum:
            - easy
            - novice
            - casual
            - medium
            - skilled
            - strong
            - hard
          type: string
        moveTimeMs:
          description: The time allowed for one move, in a game with a clock.
          type: integer
        opponent:
          enum:
            - computer
            - local
            - remote
          type: string
        pits:
          description: On each side.
          example: 6
          maximum: 12
          minimum: 1
          type: integer
        players:
          $ref: '#/components/schemas/Seats'
        position:
          description: South's pits and store, north's pits and store, and the side to move.
          example: 4,4,0,5,5,5,1/4,4,4,4,4,4,0/s
          type: string
        previews:
          description: What each legal move would do.
          items:
            $ref: '#/components/schemas/Preview'
          type: array
        remainingMs:
          description: The time left for the present move, in a game with a clock.
          type: integer
        rematch:
          description: The id of the rematch, once one is offered.
          type: string
        rematchOf:
          description: The id of the game of which this is the rematch.
          type: string
        result:
          $ref: '#/components/schemas/Result'
        room:
          description: The code of the room in which its players were paired.
          type: string
        seedsPerPit:
          description: Absent if the start is a supplied position.
          example: 4
          maximum: 12
          minimum: 1
          type: integer
        series:
          $ref: '#/components/schemas/Series'
        start:
          description: The position before the first move.
          example: 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s
          type: string
        status:
          description: A remote game is waiting until somebody joins it, and cancelled if it is given up before then.
          enum:
            - waiting
            - playing
            - finished
            - cancelled
          type: string
        turn:
          description: The side to move; absent once the game is over.
          enum:
            - south
            - north
          type: string
        updatedAt:
          format: date-time
          type: string
        version:
          description: Rises with every move, undo, join and ending, so it never repeats.
          example: 2
          type: integer
        you:
          description: 'The sides that the caller may play: none for a spectator.'
          items:
            enum:
              - south
              - north
            type: string
          type: array
      required:
        - assisted
        - avalanche
        - board
        - canUndo
        - counted
        - createdAt
        - emptyCapture
        - history
        - id
        - legalMoves
        - opponent
        - pits
        - players
        - position
        - previews
        - start
        - status
        - updatedAt
        - version
        - you
      type: object
    GameList:
      properties:
        games:
          items:
            $ref: '#/components/schemas/Game'
          type: array
        nextCursor:
          description: Send it as cursor for the next page; absent on the last.
          type: string
      required:
        - games
      type: object
    GameSummary:
      properties:
        board:
          $ref: '#/components/schemas/Board'
        id:
          example: k3v7q2x7m4n6p5r6t2w3y4z5aa
          type: string
        players:
          $ref: '#/components/schemas/Seats'
        turn:
          enum:
            - south
            - north
          type: string
        version:
          example: 2
          type: integer
      required:
        - board
        - id
        - players
        - turn
        - version
      type: object
    Health:
      properties:
        status:
          enum:
            - ok
          type: string
      required:
        - status
      type: object
    JoinGame:
      properties:
        invite:
          description: From the game's creator.
          example: w3y4z5k3v7q2x7m4n6p5r6t2aa
          type: string
      required:
        - invite
      type: object
    Line:
      properties:
        exact:
          description: The score is proven.
          type: boolean
        line:
          description: Starts with the move itself.
          items:
            $ref: '#/components/schemas/Ply'
          type: array
        pit:
          example: 3
          maximum: 12
          minimum: 1
          type: integer
        score:
          example: 8
          type: integer
        wholeTurn:
          description: Every pit of the best turn that starts with this move.
          example:
            - 3
            - 6
          items:
            type: integer
          type: array
      required:
        - exact
        - line
        - pit
        - score
        - wholeTurn
      type: object
    Link:
      properties:
        expiresAt:
          format: date-time
          type: string
        link:
          description: Good once. Letter case, spaces and dashes do not matter.
          type: string
      required:
        - expiresAt
        - link
      type: object
    Move:
      properties:
        captured:
          description: Includes the landing seed.
          type: integer
        extraTurn:
          description: False when the move ends the game.
          type: boolean
        index:
          description: The move's place in history. If it does not follow on from what you show, redraw the board.
          type: integer
        pit:
          example: 3
          maximum: 12
          minimum: 1
          type: integer
        position:
          description: The position after the move.
          example: 4,4,0,5,5,5,1/4,4,4,4,4,4,0/s
          type: string
        side:
          enum:
            - south
            - north
          type: string
        steps:
          description: Replaying these on the board before the move gives the board after it.
          items:
            $ref: '#/components/schemas/Step'
          type: array
      required:
        - captured
        - extraTurn
        - index
        - pit
        - position
        - side
        - steps
      type: object
    MoveList:
      properties:
        moves:
          items:
            $ref: '#/components/schemas/Move'
          type: array
      required:
        - moves
      type: object
    Outcome:
      properties:
        game:
          $ref: '#/components/schemas/Game'
        moves:
          description: The moves that this request played, or that are new since the last event.
          items:
            $ref: '#/components/schemas/Move'
          type: array
      required:
        - game
        - moves
      type: object
    Pairing:
      properties:
        game:
          $ref: '#/components/schemas/Game'
      type: object
    Place:
      properties:
        pit:
          description: The store is one more than the number of pits.
          example: 7
          maximum: 13
          minimum: 1
          type: integer
        side:
          enum:
            - south
            - north
          type: string
      required:
        - pit
        - side
      type: object
    PlayMove:
      properties:
        pit:
          description: 'Counted in sowing order: the last pit is next to your store.'
          example: 3
          maximum: 12
          minimum: 1
          type: integer
        reply:
          description: 'False: the computer does not move in this request; POST to reply makes it. Default: true.'
          type: boolean
        version:
          description: If given, the request is refused against any other version, so a retry cannot apply twice.
          minimum: 0
          type: integer
      required:
        - pit
      type: object
    Player:
      properties:
        id:
          example: p7d2m4n6q3r5t2w3y4z5abcdea
          type: string
        name:
          example: Guest
          type: string
      required:
        - id
        - name
      type: object
    Ply:
      properties:
        pit:
          example: 3
          maximum: 12
          minimum: 1
          type: integer
        side:
          enum:
            - south
            - north
          type: string
      required:
        - pit
        - side
      type: object
    Preview:
      properties:
        captured:
          type: integer
        extraTurn:
          type: boolean
        lands:
          $ref: '#/components/schemas/Place'
        pit:
          example: 2
          maximum: 12
          minimum: 1
          type: integer
      required:
        - captured
        - extraTurn
        - lands
        - pit
      type: object
    Problem:
      properties:
        code:
          description: 'Stable: branch on this.'
          enum:
            - malformed_request
            - unauthorized
            - forbidden
            - not_found
            - method_not_allowed
            - too_large
            - version_conflict
            - not_your_turn
            - game_over
            - game_not_over
            - nothing_to_undo
            - not_available
            - room_closed
            - room_full
            - link_used
            - link_expired
            - invalid_request
            - illegal_move
            - rate_limited
            - unavailable
          type: string
        detail:
          description: What went wrong, and what to do instead.
          type: string
        errors:
          description: With invalid_request.
          items:
            $ref: '#/components/schemas/FieldError'
          type: array
        game:
          $ref: '#/components/schemas/Game'
        legalMoves:
          description: With illegal_move.
          items:
            type: integer
          type: array
        moveIndex:
          description: 'With illegal_move in a list of moves: which of them, counted from 0.'
          type: integer
        status:
          example: 422
          type: integer
        title:
          example: Unprocessable Entity
          type: string
        type:
          example: about:blank
          type: string
      required:
        - code
        - detail
        - status
        - title
        - type
      type: object
    Puzzle:
      properties:
        difficulty:
          enum:
            - easy
            - medium
            - hard
          type: string
        emptyCapture:
          type: boolean
        goal:
          description: The best result that the side to move can force.
          enum:
            - win
            - draw
          type: string
        id:
          example: 5f1c09ab
          type: string
        position:
          example: 2,0,2,9,0,1,11/1,1,8,2,0,0,11/s
          type: string
        solution:
          description: Every pit of the one turn that reaches it, in order.
          example:
            - 1
          items:
            type: integer
          type: array
      required:
        - difficulty
        - emptyCapture
        - goal
        - id
        - position
        - solution
      type: object
    PuzzleIndex:
      properties:
        easy:
          items:
            type: string
          type: array
        hard:
          items:
            type: string
          type: array
        medium:
          items:
            type: string
          type: array
      required:
        - easy
        - hard
        - medium
      type: object
    QR:
      properties:
        path:
          description: 'An SVG path to fill: the dark modules.'
          example: M4 4h7v1h-7z
          type: string
        size:
          description: The width and height in modules, with the light margin that a scanner needs.
          example: 37
          type: integer
      required:
        - path
        - size
      type: object
    Record:
      properties:
        draws:
          type: integer
        losses:
          type: integer
        unassistedWins:
          description: Wins with no undo and no hint.
          type: integer
        wins:
          type: integer
      required:
        - draws
        - losses
        - unassistedWins
        - wins
      type: object
    Records:
      properties:
        casual:
          $ref: '#/components/schemas/Record'
        easy:
          $ref: '#/components/schemas/Record'
        hard:
          $ref: '#/components/schemas/Record'
        medium:
          $ref: '#/components/schemas/Record'
        novice:
          $ref: '#/components/schemas/Record'
        skilled:
          $ref: '#/components/schemas/Record'
        strong:
          $ref: '#/components/schemas/Record'
      required:
        - casual
        - easy
        - hard
        - medium
        - novice
        - skilled
        - strong
      type: object
    RenamePlayer:
      properties:
        name:
          description: At least one visible character, and no control characters.
          example: Ada
          maxLength: 40
          type: string
      required:
        - name
      type: object
    Replay:
      properties:
        avalanche:
          description: There are no captures. A last seed that falls in a pit with seeds picks them all up and sows on.
          type: boolean
        board:
          $ref: '#/components/schemas/Board'
        emptyCapture:
          description: A capture takes the last seed even if the opposite pit is empty.
          type: boolean
        legalMoves:
          description: The pits that the side to move may sow.
          example:
            - 1
            - 2
            - 4
            - 5
            - 6
          items:
            type: integer
          type: array
        moves:
          items:
            $ref: '#/components/schemas/Move'
          type: array
        position:
          description: South's pits and store, north's pits and store, and the side to move.
          example: 4,4,0,5,5,5,1/4,4,4,4,4,4,0/s
          type: string
        previews:
          description: What each legal move would do.
          items:
            $ref: '#/components/schemas/Preview'
          type: array
        result:
          $ref: '#/components/schemas/Result'
        start:
          description: The position before the first move, as this API writes it.
          example: 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s
          type: string
        turn:
          description: The side to move; absent once the game is over.
          enum:
            - south
            - north
          type: string
      required:
        - avalanche
        - board
        - emptyCapture
        - legalMoves
        - moves
        - position
        - previews
        - start
      type: object
    Result:
      properties:
        reason:
          enum:
            - played
            - resigned
            - timeout
          type: string
        winner:
          enum:
            - south
            - north
            - draw
          type: string
      required:
        - reason
        - winner
      type: object
    Review:
      properties:
        moves:
          items:
            $ref: '#/components/schemas/Verdict'
          type: array
      required:
        - moves
      type: object
    Room:
      properties:
        avalanche:
          description: There are no captures. A last seed that falls in a pit with seeds picks them all up and sows on.
          type: boolean
        closed:
          description: A closed room pairs nobody.
          type: boolean
        code:
          description: Anyone who has the code can watch and play.
          example: 7K3M9QXD
          type: string
        createdAt:
          format: date-time
          type: string
        deal:
          description: Absent if the start is a supplied position.
          enum:
            - even
            - random
            - fair
          type: string
        emptyCapture:
          description: A capture takes the last seed even if the opposite pit is empty.
          type: boolean
        games:
          description: The games in progress.
          items:
            $ref: '#/components/schemas/GameSummary'
          type: array
        host:
          description: Whether the caller opened the room.
          type: boolean
        moveTimeMs:
          description: The time allowed for one move, in a room with a clock.
          type: integer
        name:
          example: Friday club
          type: string
        pits:
          description: On each side.
          example: 6
          maximum: 12
          minimum: 1
          type: integer
        position:
          description: The position from which every game starts, if the host gave one.
          type: string
        seedsPerPit:
          description: Absent if the start is a supplied position.
          example: 4
          maximum: 12
          minimum: 1
          type: integer
        standings:
          description: Best first.
          items:
            $ref: '#/components/schemas/Standing'
          type: array
        waiting:
          description: The players who are waiting for an opponent.
          items:
            $ref: '#/components/schemas/Player'
          type: array
      required:
        - avalanche
        - closed
        - code
        - createdAt
        - emptyCapture
        - games
        - host
        - name
        - pits
        - standings
        - waiting
      type: object
    Row:
      properties:
        pits:
          description: 'The seeds in each pit, in sowing order: the last pit is next to the store.'
          example:
            - 4
            - 4
            - 0
            - 5
            - 5
            - 5
          items:
            type: integer
          maxItems: 12
          minItems: 1
          type: array
        store:
          example: 1
          type: integer
      required:
        - pits
        - store
      type: object
    Seat:
      properties:
        connected:
          description: 'In a remote game: whether they have a stream or a wait open.'
          type: boolean
        id:
          example: p7d2m4n6q3r5t2w3y4z5abcdea
          type: string
        name:
          example: Guest
          type: string
      required:
        - id
        - name
      type: object
    Seats:
      properties:
        north:
          $ref: '#/components/schemas/Seat'
        south:
          $ref: '#/components/schemas/Seat'
      type: object
    Series:
      properties:
        draws:
          type: integer
        north:
          type: integer
        south:
          type: integer
      required:
        - draws
        - north
        - south
      type: object
    Standing:
      properties:
        draws:
          type: integer
        losses:
          type: integer
        player:
          $ref: '#/components/schemas/Player'
        rating:
          description: An Elo rating, which holds only in this room.
          example: 1516
          type: integer
        wins:
          type: integer
      required:
        - draws
        - losses
        - player
        - rating
        - wins
      type: object
    Step:
      properties:
        pit:
          description: The store is one more than the number of pits.
          example: 3
          maximum: 13
          minimum: 1
          type: integer
        seeds:
          description: The number of seeds moved.
          example: 4
          minimum: 1
          type: integer
        side:
          enum:
            - south
            - north
          type: string
        to:
          description: Whose store takes a capture or a sweep.
          enum:
            - south
            - north
          type: string
        type:
          description: A pickup empties a pit into the hand, and a sow drops one seed from it; an avalanche picks up again and again. A capture or a sweep empties a pit into a store.
          enum:
            - pickup
            - sow
            - capture
            - sweep
          type: string
      required:
        - pit
        - seeds
        - side
        - type
      type: object
    Verdict:
      properties:
        bestPit:
          description: On a tie, the pit that was played.
          example: 3
          maximum: 12
          minimum: 1
          type: integer
        bestScore:
          example: 8
          type: integer
        exact:
          description: Both scores are proven.
          type: boolean
        loss:
          description: bestScore minus score.
          example: 22
          minimum: 0
          type: integer
        pit:
          example: 1
          maximum: 12
          minimum: 1
          type: integer
        score:
          example: -14
          type: integer
        side:
          enum:
            - south
            - north
          type: string
      required:
        - bestPit
        - bestScore
        - exact
        - loss
        - pit
        - score
        - side
      type: object
    Versioned:
      properties:
        version:
          description: If given, the request is refused against any other version, so a retry cannot apply twice.
          minimum: 0
          type: integer
      type: object
  securitySchemes:
    token:
      description: From POST /api/v1/players.
      scheme: bearer
      type: http
