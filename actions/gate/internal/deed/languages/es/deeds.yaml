# How Spanish says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (restablec*|restaur*|volver|recuperar|reinici*|reset*) .. de fábrica,
    (restablecer|resetear|formatear) (el|este|) (teléfono|dispositivo|móvil|celular|tablet)
  opens: (borrar|eliminar) (todo|todos los datos), ^restablecer$
  about: de fábrica, información personal y .. (aplicaciones|apps) descargadas
remove-lock:
  commits: (quitar|eliminar|desactivar) (el|la|) (bloqueo de (la|) pantalla|protección del dispositivo)
  opens: ^(ninguno|ninguna|deslizar)$
  about: (quitar|eliminar|desactivar) (el|la|) (bloqueo de (la|) pantalla|protección del dispositivo),
    (elige|elegir|selecciona*) (un|el|) bloqueo de pantalla
  turns_off: bloqueo de pantalla
device-admin:
  commits: activar .. (administra*|admin) (de|del|de este) dispositivo*
  opens: ^activar$
  about: activar .. (administra*|admin) (de|del|de este) dispositivo*, activa* .. (aplicación|app) de administra*
accessibility-service:
  commits: (activar|habilitar) (el|) servicio de accesibilidad
  opens: usar, utilizar
  about: control (total|completo|absoluto), controle totalmente, (observar|supervisar) tus acciones,
    (recuperar|comprobar) (el|) contenido de la ventana, ver y controlar la pantalla
unlock-bootloader:
  commits: (permitir|) desbloqueo (de|del|) oem, desbloquear (el|) (bootloader|gestor de arranque)
  about: (permitir|) desbloqueo (de|del|) oem, desbloquear (el|) (bootloader|gestor de arranque)

auto-pay:
  commits: activar (el|la|los|) (pago*|renovación|recarga|débito) automátic*, domiciliar
  turns_on: (pago*|renovación|recarga|débito) automátic*
confirm-receipt:
  commits: confirmar (la|) (recepción|entrega), liberar (el|) pago
red-packet:
  opens: donar, dona, regalar, (dar|dejar) propina
  about: donar
borrow:
  commits: (solicitar|aceptar|pedir) (el|un|) (préstamo|crédito)
  opens: amortizar
invest:
  commits: pujar, apostar, (hacer|enviar) (una|) (oferta|apuesta)
  opens: vender, invertir, canjear, convertir
  about: vender, invertir
transfer:
  commits: enviar (dinero|bizum), (confirmar|realizar|hacer) (la|el|) (transferencia|retiro|recarga)
  opens: transferir, transferencia, retirar, recargar, depositar, ingresar dinero, traspasar
  about: transferir, transferencia, retirar, recargar
subscribe:
  commits: suscribir*, suscríbete, (iniciar|empezar|comenzar|activar) .. (prueba gratuita|prueba gratis|suscripción),
    (probar|prueba) .. gratis, contratar
  opens: renovar, mejorar, hazte, desbloquear
  about: suscribir*
  states: se renueva, se renovará, cancela cuando quieras
order:
  commits: comprar, compra (ahora|ya),
    (realizar|hacer|confirmar|finalizar|completar|enviar) .. (pedido|compra|reserva|reservación|orden),
    (pedir|solicitar) (un|) (viaje|taxi), aceptar (la|el|) (oferta|pedido|viaje|presupuesto)
  opens: reservar, reserva, pedir, ordenar ahora, alquilar, rentar, pedido, compra
  about: comprar, reservar, compra de
pay:
  commits: pagar, paga, pague, abonar, (confirmar|realizar|completar|autorizar|efectuar|finalizar|hacer) (el|un|) pago
  opens: pago, preautoriza*
  about: pagar, pago, pagarás
  states: (cobrará|cobraremos|cargará|debitará|descontará), se realizará un cargo

call:
  commits: llamar, llama a, videollamada$, (iniciar|hacer|realizar|devolver) (una|la|) (llamada|videollamada),
    volver a llamar
  about: llamar
invite:
  commits: (enviar|aceptar) (la|) (invitación|solicitud), (unirse|unirme) al (grupo|canal)
  opens: invitar, (añadir|agregar) (amigo*|miembro*|participante*)
  about: invitar
  states: solicitud de amistad
post:
  commits: publicar, publica, postear, twittear, retwittear, repostear, guardar (la|) (valoración|reseña|calificación)
  opens: comentar, responder, compartir, subir
  about: publicar*
send:
  commits: enviar, envía, envíe, mandar
  opens: reenviar
  about: enviar*, reenviar, mandar
submit:
  commits: denunciar, reportar, bloquear, presentar, votar
  opens: solicitar
  about: denunciar, reportar, bloquear

close-account:
  commits: (eliminar|borrar|cerrar|desactivar|cancelar) .. cuenta, (salir del|abandonar (el|)) (grupo|canal),
    (darse|darme|dar) de baja
  about: (cerrar|desactivar) .. cuenta, de baja
uninstall:
  commits: desinstalar, desinstala
  about: desinstal*
cancel-order:
  commits: (cancelar|anular) .. (pedido|compra|reserva*|suscripción|viaje|plan|membresía|orden|cita), reembolsar,
    desvincular, (cancelar|retirar) (la|esta|) solicitud
  about: (cancelar|anular) .. (pedido|reserva|suscripción|viaje)
delete:
  commits: eliminar, elimina, elimine, borrar, borra, suprimir, quitar, remover, vaciar, formatear, sobrescribir,
    revocar, expulsar, destruir, (mover|enviar) a (la|) papelera, limpiar (el|los|) (historial|datos|chat),
    restaurar .. copia de seguridad
  opens: liberar espacio
  about: eliminar*, elimina, eliminación, borrar*, borra, suprimir*, quitar*, vaciar*, formatear*, sobrescribir*,
    a la papelera
permanent:
  about: no .. (deshacer*|recuperar*|revertir*), irreversible, permanente*, definitiva*, para siempre
loss:
  about: perder*, pierde*

install:
  commits: instalar, instala, reinstalar, actualizar (todo|todas)
  opens: ^actualizar$
  about: instalar*
special-access:
  opens: (iniciar|empezar|comenzar) ahora
  about: depuración (por|) usb, conexión vpn, (vincular|emparejar) con, compartir (la|tu|) pantalla
  turns_on: esta fuente, (fuentes|orígenes|aplicaciones|apps) desconocid*, depuración,
    sobre otras (aplicaciones|apps), todos los archivos
permission:
  commits: permitir, conceder, otorgar, dar (acceso|permiso*), mientras .. (aplicación|app), (solo|sólo) esta vez
  about: permit*, acceder, acceda, acceso, permiso*
  turns_on: ^(cámara|micrófono|ubicación|contactos)$
authorize:
  commits: autorizar, aprobar, firmar, confiar
  opens: vincular, conectar
  about: autorizar, firmar
  turns_off: (en|de) dos (pasos|factores)
sign-in:
  commits: (continuar|iniciar sesión|acceder) con (google|apple|microsoft|whatsapp|facebook)
  opens: iniciar sesión, inicia sesión, acceder, ingresar, entrar, registrar*, regístrate, crear (una|) cuenta,
    cambiar (la|) contraseña
  states: usar (la|tu|) contraseña guardada
password:
  fields: contraseña, clave, nip, frase (de recuperación|semilla)
code:
  fields: código de (verificación|seguridad|confirmación|acceso|un solo uso)
card:
  fields: número de (la|) tarjeta
